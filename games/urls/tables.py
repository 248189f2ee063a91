from django.urls import include, path

from games.views import history, learn, lobby, room, table

_table = [
    path("", table.table, name="table"),
    path("join/", room.join, name="join"),
    path("leave/", room.leave, name="leave"),
    path("boast/", room.boast, name="boast"),
    path("bots/", room.add_bot, name="add_bot"),
    path("bots/<int:position>/remove/", room.remove_bot, name="remove_bot"),
    path("start/", room.start, name="start"),
]

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("rules/", learn.rules, name="rules"),
    path("learn/", learn.learn, name="learn"),
    path("tables/new/", lobby.new_table, name="new_table"),
    path("tables/new/duration/", lobby.duration, name="duration"),
    path("tables/<slug:match_id>/", include(_table)),
    path("matches/", history.matches, name="matches"),
    path("matches/<slug:match_id>/", history.result, name="result"),
    path("matches/<slug:match_id>/deals/<int:deal>/", history.turn_log, name="turn_log"),
]
