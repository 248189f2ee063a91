from allauth.account import views as allauth
from django.urls import path, re_path

from .views import entrance, preferences

urlpatterns = [
    path("signup/", entrance.SignupView.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("settings/", preferences.settings_page, name="settings"),
    path("settings/switch/", preferences.save_setting, name="save_setting"),
    re_path(
        r"^password/reset/(?P<uidb36>[0-9a-z]+)-(?P<key>[-\w]+)/$",
        allauth.PasswordResetFromKeyView.as_view(success_url="/"),
        name="account_reset_password_from_key",
    ),
]
