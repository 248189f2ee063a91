from django.urls import path

from games.views import policies

urlpatterns = [
    path("privacy/", policies.privacy, name="privacy"),
    path("terms/", policies.terms, name="terms"),
    path("announcement/", policies.latest_announcement, name="announcement"),
]
