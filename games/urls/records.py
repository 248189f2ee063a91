from django.urls import path

from games.views import records

urlpatterns = [path("matches/<slug:match_id>/record.json", records.record, name="record")]
