from allauth.account import views as account
from allauth.mfa.base import views as base
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from django.urls import path

from . import views

urlpatterns = [
    path("", base.index, name="mfa_index"),
    path("code/", views.ask_for_code, name="mfa_authenticate"),
    path("code/again/", base.reauthenticate, name="mfa_reauthenticate"),
    path("password/", account.reauthenticate, name="account_reauthenticate"),
    path("on/", views.turn_on, name="mfa_activate_totp"),
    path("off/", totp.deactivate_totp, name="mfa_deactivate_totp"),
    path("recovery/", recovery.view_recovery_codes, name="mfa_view_recovery_codes"),
    path("recovery/new/", recovery.generate_recovery_codes, name="mfa_generate_recovery_codes"),
]
