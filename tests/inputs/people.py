"""Someone in each state that opens a form, in the village of the role matrix."""

from contextlib import contextmanager, nullcontext
from unittest.mock import patch
from urllib.parse import urlsplit

from django.core.cache import cache
from django.db import transaction
from django.test import Client, override_settings
from django.urls import resolve, reverse

from accounts import mail_server, resets
from games.models import Action, Match
from games.moderation import audit, reports
from games.notifications import unsubscribing
from games.owner import ownership
from games.rates import counting
from tests.accounts.authenticator import begin, turn_on
from tests.accounts.steps import log_in
from tests.api.programs import token_for
from tests.roles.village import NAMES, Village
from tests.tables import guest, user
from tests.tournaments.evenings import in_play, started, win


class Person:
    def __init__(self, role, client, only="", state=nullcontext, **headers):
        """With `only`, they differ from the others only at the paths that start with it."""
        self.role, self.only, self._state, self._headers = role, only, state, headers
        self._cookies = {name: cookie.value for name, cookie in client.cookies.items()}

    @contextmanager
    def using(self, client):
        """Whatever they do with it is then undone."""
        client.cookies.clear()
        client.cookies.load(self._cookies)
        client.defaults = dict(self._headers)
        cache.clear()
        counting.limiter().storage.reset()
        with transaction.atomic(), self._state():
            yield client
            transaction.set_rollback(True)


@contextmanager
def _mail_not_set_up():
    """The form logs in to whatever server it is given, and no made-up one may be called."""
    with override_settings(EMAIL_URL_IS_SET=False), patch.object(mail_server.Backend, "open"):
        yield


def _no_owner():
    return patch.object(ownership, "is_offered", return_value=True)


def populate():
    """The people, and what a path may hold, by the name of its parameter or of its route."""
    village = Village("public")
    Match.objects.update(allows_programs=True)
    reports.report_message(user("Bo"), village.line, category="spam", note="")
    audit.record(user("Gus"), Action.WARN, village.outsider)
    village.host.emailaddress_set.create(email="ada@village.example", verified=True, primary=True)
    user("Olga", is_staff=True, is_superuser=True)
    user("Tess", is_staff=True)

    visitor, pip, tess, resetting = Client(), Client(), Client(), Client()
    pip.force_login(guest(NAMES["guest"]))
    turn_on(tess, "Tess")
    begin(olga := Client(), "Olga")
    link = urlsplit(resets.reset_link(None, village.outsider)).path
    choosing = resolve(resetting.get(link).url).kwargs
    token = f"Bearer {token_for(NAMES['player'])}"
    people = [
        Person("visitor", visitor),
        Person("guest", pip),
        Person("player", _logged_in(NAMES["host"])),
        Person("program", visitor, "/api/", HTTP_AUTHORIZATION=token),
        Person("moderator", _logged_in(NAMES["moderator"]), "/admin/games/"),
        Person("owner", olga, ("/admin/", "/accounts/two-factor/")),
        Person("setting up mail", olga, reverse("admin:checklist"), _mail_not_set_up),
        Person("first to come", visitor, reverse("become_owner"), _no_owner),
        Person("suspended", _logged_in(NAMES["suspended"]), reverse("account_status")),
        Person("with two-factor", tess, "/accounts/two-factor/"),
        Person("asked for a code", _logged_in("Tess"), "/accounts/two-factor/"),
        Person("resetting", resetting, reverse("account_reset_password")),
    ]
    tables = [village.room.pk, village.playing.pk, village.over.pk]
    [finished] = in_play(night := started(4))
    win(finished)
    real_table = {"tournament_id": [village.cards.pk], "table_id": [village.real_table.pk]}
    arguments = {
        "correct_result": {"tournament_id": [night.pk], "match_id": [finished.id]},
        "real_table": real_table,
        "table_pad": real_table,
        "real_cards": {"tournament_id": [night.pk]},
        "match_id": tables,
        "table_id": tables,
        "tournament_id": [village.night.pk],
        "user_id": [user(NAMES["player"]).pk],
        "id": [village.outsider.pk],
        "pk": [village.line.pk, village.outsider.pk, village.sanction.pk],
        "code": [village.room.code],
        "key": [village.link.key, village.screen.key, choosing["key"]],
        "shared_podium": {"key": [village.podium.key]},
        "uidb36": [choosing["uidb36"]],
        "token": [resolve(urlsplit(unsubscribing.link(village.host)).path).kwargs["token"]],
        "token_id": [village.token.pk],
        "club_id": [village.club.pk],
        "member_id": [village.champion.pk],
        "club_member": {"club_id": [village.club.pk], "member_id": [village.member.pk]},
        "answer_night": {"club_id": [village.club.pk], "tournament_id": [village.club_night.pk]},
        "club_table": {"club_id": [village.club.pk], "match_id": [village.club_table.pk]},
        "season_id": [village.season.pk],
        "house_id": [village.house.pk],
        "day": [village.puzzle.pk],
        "rush_id": [village.rush.pk],
        "position": [3],
        "app_label": ["games"],
    }
    return people, arguments


def _logged_in(name):
    """Through the form, since some pages ask for a password unless it was given lately."""
    log_in(client := Client(), name)
    return client
