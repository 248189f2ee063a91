from .email import EmailForm, RemovalForm
from .entrance import AdminLoginForm, LoginForm, SignupForm
from .guests import GuestForm, KeepForm
from .passwords import ChangePasswordForm, ForgottenPasswordForm, NewPasswordForm
from .preferences import AvatarForm, PreferencesForm

__all__ = [
    "AdminLoginForm",
    "AvatarForm",
    "ChangePasswordForm",
    "EmailForm",
    "ForgottenPasswordForm",
    "GuestForm",
    "KeepForm",
    "LoginForm",
    "NewPasswordForm",
    "PreferencesForm",
    "RemovalForm",
    "SignupForm",
]
