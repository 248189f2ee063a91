from allauth.account import views as allauth
from django.urls import path

from .views import SignupView

# Only the allauth pages that work without sending mail.
urlpatterns = [
    path("signup/", SignupView.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
]
