from django.urls import path

from . import views

urlpatterns = [
    path("", views.front, name="front"),
    path("lobby/", views.lobby, name="lobby"),
    path("play/", views.play_now, name="play_now"),
    path("play/guest/", views.play_as_guest, name="play_as_guest"),
    path("play/friends/", views.play_friends, name="play_friends"),
    path("play/bots/", views.play_bots, name="play_bots"),
    path("players/<int:user_id>/challenge/", views.challenge, name="challenge"),
    path("tables/<slug:match_id>/bots/instead/", views.play_bots, name="play_bots_instead"),
    path("tables/<slug:match_id>/rematch/", views.rematch, name="rematch"),
]
