from django.urls import path

from games.views import reports, standing

urlpatterns = [
    path("players/<int:pk>/report/", reports.report_player, name="report_player"),
    path("chat/<int:pk>/report/", reports.report_message, name="report_message"),
    path("standing/", standing.standing, name="standing"),
]
