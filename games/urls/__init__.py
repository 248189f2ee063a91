from . import correspondence, moderation, people, tables

urlpatterns = [
    *tables.urlpatterns,
    *correspondence.urlpatterns,
    *people.urlpatterns,
    *moderation.urlpatterns,
]
