from django.urls import path

from . import views

urlpatterns = [
    path("screen/<slug:key>/", views.show, name="big_screen"),
    path("clubs/<slug:club_id>/screen/", views.for_club, name="club_screen"),
    path("tables/<slug:match_id>/screen/", views.for_table, name="table_screen"),
    path(
        "tournaments/<slug:tournament_id>/screen/", views.for_tournament, name="tournament_screen"
    ),
]
