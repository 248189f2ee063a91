from django.urls import include, path

from .views import home

_at_one = [
    path("", home.page, name="club"),
]
urlpatterns = [
    path("clubs/<slug:club_id>/", include(_at_one)),
]
