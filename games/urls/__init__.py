from . import (
    correspondence,
    history,
    moderation,
    notifications,
    people,
    programs,
    ratings,
    records,
    tables,
)

urlpatterns = [
    *tables.urlpatterns,
    *correspondence.urlpatterns,
    *records.urlpatterns,
    *history.urlpatterns,
    *people.urlpatterns,
    *ratings.urlpatterns,
    *moderation.urlpatterns,
    *notifications.urlpatterns,
    *programs.urlpatterns,
]
