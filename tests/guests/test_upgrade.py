"""Guests of the release in which they lived in a session alone."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import guest_keys, sessions
from accounts.models import User
from tests.accounts.steps import log_in
from tests.guests.steps import answer
from tests.tables import user


def test_one_who_had_logged_out_is_gone_and_their_name_free(transactional_db, clock):
    old = MigrationExecutor(connection).migrate([("accounts", "0005_seal_logins")]).apps
    for name in ("Pip", "Quin", "Ada"):
        made = old.get_model("accounts", "User").objects.create(
            username=name, folded_name=name.lower(), is_guest=name != "Ada"
        )
        if name == "Pip":
            login = sessions.pack("key", {"_auth_user_id": str(made.pk)})
            old.get_model("sessions", "Session").objects.create(
                session_key="digest", session_data=login, expire_date=clock.now
            )
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert list(User.objects.order_by("pk").values_list("is_active", "name_lapsed")) == [
        *((True, False), (False, True), (True, False))
    ]


def test_one_whose_first_request_is_a_log_in_can_still_be_moved(db, clock, playing):
    table, pip = playing
    del pip.cookies[guest_keys.COOKIE]
    User.objects.update(guest_key="")
    log_in(pip, user("Bo").username), answer(pip, "move")
    assert table.match.names == ["Ada", "Bo"]
