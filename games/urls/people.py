from django.urls import path

from games.views import friends, own_data, profile

urlpatterns = [
    path("players/<int:user_id>/", profile.profile, name="profile"),
    path("friends/", friends.friends, name="friends"),
    path("accounts/data/", own_data.download_data, name="download_data"),
    path("accounts/delete/", own_data.delete_account, name="delete_account"),
]
