"""The caller."""

from ninja import Router

from games.api.access import Call
from games.api.schemas.tables import Account

from . import answers

router = Router(tags=["Account"])


@router.get("/me", response=answers(Account))
def get_account(request: Call) -> Account:
    """Whose token this is, and what it may do."""
    token, user = request.auth, request.auth.user
    return Account(
        id=user.pk,
        name=user.username,
        is_program=user.is_program,
        token_name=token.name,
        scope="play" if token.plays else "read",
    )
