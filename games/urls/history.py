from django.urls import path

from games.views import history, matches, replay

urlpatterns = [
    path("matches/", matches.matches, name="matches"),
    path("players/<int:user_id>/matches/", matches.matches, name="player_matches"),
    path("players/<int:user_id>/matches.csv", matches.matches_csv, name="matches_csv"),
    path("matches/<slug:match_id>/", history.result, name="result"),
    path("matches/<slug:match_id>/deals/<int:deal>/", history.turn_log, name="turn_log"),
    path("matches/<slug:match_id>/replay/", replay.replay, name="replay"),
    path("matches/<slug:match_id>/review/", replay.review, name="review"),
]
