from . import correspondence, history, moderation, people, records, tables

urlpatterns = [
    *tables.urlpatterns,
    *correspondence.urlpatterns,
    *records.urlpatterns,
    *history.urlpatterns,
    *people.urlpatterns,
    *moderation.urlpatterns,
]
