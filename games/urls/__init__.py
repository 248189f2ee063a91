from . import correspondence, moderation, people, records, tables

urlpatterns = [
    *tables.urlpatterns,
    *correspondence.urlpatterns,
    *records.urlpatterns,
    *people.urlpatterns,
    *moderation.urlpatterns,
]
