"""Becoming a guest, registering, logging in and out, and leaving for good."""

from accounts.models import User

from ..habits import PLAYERS, everybody, follow, from_the_lobby, press_anything, somebody
from .registry import episode
from .roaming import follow_a_mailed_link


def _somebody_with_an_account(walk):
    """Who is not logged in to it."""
    people = everybody(walk, "visitor", "guest")
    return next((each for each in people if User.objects.named(each.name)), None)


@episode(weight=4)
def log_in(walk):
    """From wherever they are, and often as a guest."""
    person = _somebody_with_an_account(walk)
    if person and person not in walk.village.users and walk.dice.random() < 0.5:
        from_the_lobby(walk, person, "POST play_as_guest", chosen={})
    logging_in = ("GET account_login", "POST account_login")
    if person and not follow(walk, person, *logging_in, chosen={}):
        from_the_lobby(walk, person, *logging_in, chosen={})
    for _ in range(2 if person else 0):  # there may be a code to give, and a question to answer
        follow(walk, person, "POST mfa_authenticate or POST move_guest", chosen={})


def log_out_from_the_lobby(walk, person):
    from_the_lobby(walk, person, "GET settings", "GET account_logout")
    follow(walk, person, "POST account_logout")


@episode(weight=2)
def log_out(walk):
    """Some come straight back as a guest."""
    if person := somebody(walk, "guest", "barred player", *PLAYERS):
        log_out_from_the_lobby(walk, person)
        if walk.dice.random() < 0.5:
            follow(walk, person, "POST play_as_guest", chosen={})


@episode(weight=1)
def register(walk):
    if person := somebody(walk, "visitor", "guest"):
        form = "GET account_signup or GET keep_account"
        from_the_lobby(walk, person, form, "POST account_signup or POST keep_account", chosen={})
        follow_a_mailed_link(walk, person, latest=True)


@episode(weight=2)
def change_settings(walk):
    if person := somebody(walk, "guest", *PLAYERS):
        from_the_lobby(walk, person, "GET settings")
        for _ in range(4):
            press_anything(walk, person, where="ancestor::main")


@episode(weight=1)
def make_a_token(walk):
    if person := somebody(walk, *PLAYERS):
        from_the_lobby(walk, person, "GET settings", "GET tokens", "POST tokens")
        if walk.dice.random() < 0.5:
            from_the_lobby(walk, person, "GET settings", "GET tokens", "POST revoke_token")


@episode(weight=1)
def change_address(walk):
    if person := somebody(walk, *PLAYERS):
        chosen = {"email": f"new.{person.address}"}
        from_the_lobby(walk, person, "GET settings", "GET account_email")
        follow(
            walk,
            person,
            "POST account_email",
            chosen=chosen,
            where="ancestor::form//*[@name='email']",
        )
        follow_a_mailed_link(walk, person, latest=True)
        for _ in range(2):  # these may have gone to the old address
            follow_a_mailed_link(walk, person)


@episode(weight=1)
def forget_password(walk):
    if person := _somebody_with_an_account(walk):
        asking = ("GET account_login", "GET account_reset_password", "POST account_reset_password")
        from_the_lobby(walk, person, *asking, chosen={})
        follow_a_mailed_link(walk, person, latest=True)


@episode(weight=1)
def delete_account(walk):
    if person := somebody(walk, "guest", "player", "barred player"):
        walk.open(person)
        follow(walk, person, "GET settings")
        follow(walk, person, "GET delete_account", "POST delete_account", chosen={})
