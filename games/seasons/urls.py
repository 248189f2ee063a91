from django.urls import include, path

from . import views

_of_a_club = [
    path("", views.every, name="seasons"),
    path("new/", views.new, name="new_season"),
    path("<int:season_id>/", views.page, name="season"),
    path("<int:season_id>/members/<int:member_id>/", views.member, name="season_member"),
    path("<int:season_id>/table.csv", views.spreadsheet, name="season_csv"),
    path("<int:season_id>/edit/", views.edit, name="edit_season"),
    path("<int:season_id>/delete/", views.delete, name="delete_season"),
]
urlpatterns = [path("clubs/<slug:club_id>/seasons/", include(_of_a_club))]
