from django.urls import include, path

from .views import channel, sharing

_at_one = [
    path("webhook/", channel.page, name="club_webhook"),
    path("webhook/test/", channel.test, name="test_webhook"),
    path("webhook/remove/", channel.remove, name="remove_webhook"),
    path("share/", sharing.page, name="share_club"),
    path("share/links/", sharing.make_link, name="link_podium"),
    # The log hides whatever follows /shared/.
    path("shared/<slug:key>/revoke/", sharing.revoke_link, name="unlink_podium"),
]
urlpatterns = [
    path("clubs/shared/<slug:key>/", sharing.shared_podium, name="shared_podium"),
    path("clubs/<slug:club_id>/", include(_at_one)),
]
