from django.urls import include, path

from .views import (
    by_name,
    correcting,
    directory,
    handing_over,
    organising,
    playing,
    real_tables,
    weeks,
)

_at_one = [
    path("", playing.page, name="tournament"),
    path("table/", playing.undealt_table, name="undealt_table"),
    path("enter/", playing.enter, name="enter_tournament"),
    path("leave/", playing.leave, name="leave_tournament"),
    path("say/", playing.say, name="tournament_say"),
    path("watch/<slug:match_id>/", playing.watch, name="tournament_watch"),
    path("edit/", organising.edit, name="edit_tournament"),
    path("results/", correcting.tables, name="tournament_results"),
    path("results/<slug:match_id>/", correcting.correct, name="correct_result"),
    path("names/", by_name.add, name="add_by_name"),
    path("real/", real_tables.fall_back, name="real_cards"),
    path("real/<slug:table_id>/", real_tables.page, name="real_table"),
    path("phone/<int:entry_id>/", handing_over.hand_over, name="hand_over"),
    path("weeks/", weeks.page, name="tournament_weeks"),
    path("schedule/", weeks.schedule, name="schedule"),
    path("standings.csv", playing.spreadsheet, name="tournament_csv"),
    path("calendar.ics", playing.calendar, name="tournament_calendar"),
]
urlpatterns = [
    path("tournaments/", directory.index, name="tournaments"),
    path("tournaments/new/", organising.new, name="new_tournament"),
    path("tournaments/duration/", organising.duration, name="tournament_duration"),
    path("tournaments/<slug:tournament_id>/", include(_at_one)),
    path("tables/<slug:match_id>/tournament/", playing.back, name="to_tournament"),
]
