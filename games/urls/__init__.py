from . import moderation, people, tables

urlpatterns = [*tables.urlpatterns, *people.urlpatterns, *moderation.urlpatterns]
