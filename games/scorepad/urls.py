from django.urls import path

from .views import free, table

urlpatterns = [
    path("scorepad/", free.scorepad, name="scorepad"),
    path("scorepad/spare/", free.spare, name="spare_pad"),
    path("scorepad/add/", free.add_up, name="add_up_pad"),
    path("scorepad/<slug:tournament_id>/<slug:table_id>/", table.pad, name="table_pad"),
]
