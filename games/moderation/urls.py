from django.urls import path

from .views import account_status, reports

urlpatterns = [
    path("players/<int:pk>/report/", reports.report_player, name="report_player"),
    path("chat/<int:pk>/report/", reports.report_message, name="report_message"),
    path("clubs/<slug:club_id>/report/", reports.report_club, name="report_club"),
    path("standing/", account_status.account_status, name="account_status"),
    path("standing/<int:pk>/appeal/", account_status.appeal, name="appeal"),
]
