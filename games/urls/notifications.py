from django.urls import path

from games.views import installing, notifications

urlpatterns = [
    path("notifications/", notifications.preferences, name="notification_settings"),
    path("notifications/push/", notifications.push, name="push"),
    path("notifications/push/stop/", notifications.stop_push, name="stop_push"),
    path("unsubscribe/<str:token>/", notifications.unsubscribe, name="unsubscribe"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
]
