from django.urls import path

from games.api.v1 import api
from games.views import tokens

urlpatterns = [
    path("accounts/tokens/", tokens.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("api/v1/", api.urls),
]
