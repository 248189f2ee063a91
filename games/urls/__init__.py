from . import correspondence, history, moderation, notifications, people, records, tables

urlpatterns = [
    *tables.urlpatterns,
    *correspondence.urlpatterns,
    *records.urlpatterns,
    *history.urlpatterns,
    *people.urlpatterns,
    *moderation.urlpatterns,
    *notifications.urlpatterns,
]
