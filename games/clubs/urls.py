from django.urls import include, path

from .views import door, home, listing, managing, nights, records, tables

_at_one = [
    path("", home.page, name="club"),
    path("now/", home.now, name="club_now"),
    path("poster/", home.poster, name="club_poster"),
    path("door/", door.door, name="club_door"),
    path("leave/", door.leave, name="leave_club"),
    path("members/", listing.members, name="club_members"),
    path("members/<int:member_id>/", managing.member, name="club_member"),
    path("records/", records.of_club, name="club_records"),
    path("settings/", managing.settings, name="club_settings"),
    path("code/", managing.renew_code, name="renew_club_code"),
    path("close/", managing.close, name="close_club"),
    path("nights/", nights.page, name="club_nights"),
    path("nights/new/", nights.plan, name="plan_night"),
    path("nights/adopt/", nights.adopt, name="adopt_night"),
    path("nights/<slug:tournament_id>/answer/", nights.answer, name="answer_night"),
    path("tables/", tables.open_table, name="open_club_table"),
    path("tables/<slug:match_id>/", tables.come, name="club_table"),
]
urlpatterns = [
    path("clubs/", listing.clubs, name="clubs"),
    path("clubs/new/", managing.new, name="new_club"),
    path("clubs/<slug:club_id>/", include(_at_one)),
    path(
        "tournaments/<slug:tournament_id>/records/",
        records.of_tournament,
        name="tournament_records",
    ),
]
