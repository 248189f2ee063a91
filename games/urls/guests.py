from django.urls import path

from games.views import guests, invitations

urlpatterns = [
    path("play/guest/", guests.play_as_guest, name="play_as_guest"),
    path("join/<str:code>/guest/", invitations.join_as_guest, name="join_as_guest"),
    path("accounts/name/", guests.rename_guest, name="rename_guest"),
    path("accounts/guest/", guests.move_guest, name="move_guest"),
]
