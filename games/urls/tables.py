from django.urls import include, path

from games.views import bot_speed, chat, invitations, learn, lobby, options, room, table

_table = [
    path("", table.table, name="table"),
    path("gone/", room.gone, name="gone"),
    path("join/", room.join, name="join"),
    path("leave/", room.leave, name="leave"),
    path("boast/", room.boast, name="boast"),
    path("ready/", room.ready, name="ready"),
    path("options/", options.change_options, name="change_options"),
    path("bots/", room.add_bot, name="add_bot"),
    path("bots/<int:position>/remove/", room.remove_bot, name="remove_bot"),
    path("bots/<int:position>/level/", room.change_bot, name="change_bot"),
    path("bots/speed/", bot_speed.set_bot_speed, name="bot_speed"),
    path("bots/instead/", lobby.play_bots, name="play_bots_instead"),
    path("players/<int:user_id>/kick/", room.kick, name="kick"),
    path("start/", room.start, name="start"),
    path("spectators/", room.spectators, name="spectators"),
    path("invite/", invitations.invite, name="invite"),
    path("decline/", invitations.decline, name="decline"),
    path("chat/", chat.say, name="say"),
    path("rematch/", lobby.rematch, name="rematch"),
]

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("rules/", learn.rules, name="rules"),
    path("learn/", learn.learn, name="learn"),
    path("play/", lobby.play_now, name="play_now"),
    path("play/bots/", lobby.play_bots, name="play_bots"),
    path("players/<int:user_id>/challenge/", lobby.challenge, name="challenge"),
    path("join/", invitations.enter_code, name="enter_code"),
    path("join/<str:code>/", invitations.invitation, name="invitation"),
    path("tables/new/", options.new_table, name="new_table"),
    path("tables/new/duration/", options.duration, name="duration"),
    path("houses/<int:house_id>/forget/", options.forget_house, name="forget_house"),
    path("tables/<slug:match_id>/", include(_table)),
]
