from . import (
    correspondence,
    guests,
    history,
    moderation,
    notifications,
    people,
    policies,
    programs,
    ratings,
    records,
    sharing,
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
    *guests.urlpatterns,
    *sharing.urlpatterns,
    *policies.urlpatterns,
]
