from django.urls import path

from games.views import sharing

urlpatterns = [
    path("matches/<slug:match_id>/share/", sharing.share, name="share"),
    path("matches/<slug:match_id>/unshare/", sharing.unshare, name="unshare"),
    path("shared/<slug:key>/", sharing.shared_result, name="shared_result"),
    path("shared/<slug:key>/replay/", sharing.shared_replay, name="shared_replay"),
    path("robots.txt", sharing.robots, name="robots"),
]
