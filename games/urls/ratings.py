from django.urls import path

from games.views import leaderboard

urlpatterns = [path("leaderboard/", leaderboard.leaderboard, name="leaderboard")]
