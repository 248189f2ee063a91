from django.contrib import admin
from django.urls import include, path

from .health import healthz

admin.site.site_header = admin.site.site_title = "Frenetic Village"

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]
