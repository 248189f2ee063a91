"""A site with something in every table, and ways to copy and compare one."""

import gzip
import hashlib
import json
from datetime import time, timedelta
from io import BytesIO

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from accounts import sessions
from accounts.models import Block, Friendship
from frenetic.backups import restoring, saving
from frenetic.backups.archive import Reader
from games.engine import HOUSES
from games.engine import commands as c
from games.matches import breakdowns, holidays, lost_servers, outages, presence
from games.matches.settlement import settle
from games.models import Action, Delivery, Notice, Notification, NotificationPreferences, Webhook
from games.moderation import audit, notices
from games.people import tokens
from games.rooms import houses, invitations
from tests.clubs.founding import founded
from tests.matches.playing import SMALL_DECK, play_out
from tests.moderation.cases import moderator, reported
from tests.solo.alone import rushed, set_puzzles, solve
from tests.tables import open_table, owner_chooses, sanction, start_table, user
from tests.tournaments.evenings import announced

AWKWARD = '"Tab"\t\\N \\. 한국어 ñ 🐉 \u2028\r\n'


def fill(clock, client):
    """Return a match in play, between Ada, whom `client` logs in, and Bo."""
    clock.advance(microseconds=123_457)
    ada, bo, cy, warden = user("Ada"), user("Bo"), user("Cy"), moderator()
    client.force_login(ada)
    settle(play_out(start_table(1, 1, victory_figure=1, **SMALL_DECK), clock).id)
    settle(start_table(rated=True).play(1, c.Resign()).id)
    invitations.invite(open_table(1, seat_count=3).id, ada, "Cy")
    slow = start_table(turn_hours=24, names=("Bo", "Cy"))
    holidays.switch(cy, on=True)
    breakdowns.set_aside(slow.id, KeyError())
    live = start_table()
    presence.renew(live.match.seats.first(), "a-socket", 20)
    lost_servers.beat()
    reported(table=live, note=AWKWARD)
    audit.record(warden, Action.WARN, bo, AWKWARD)
    notices.send(bo.pk, Notice.Kind.WARN, AWKWARD)
    sanction("Cy", "mute", clock.now + timedelta(days=1))
    tokens.issue(ada, "Hers", "read")
    Block.objects.create(blocker=warden, blocked=cy)
    Friendship.objects.create(asker=ada, asked=bo)
    NotificationPreferences.objects.create(user=ada, quiet_from=time(21, 30, 0, 1))
    Delivery.objects.create(notification=Notification.objects.first(), due_at=clock.now)
    ada.push_subscriptions.create(
        session_digest=sessions.digest(client.session.session_key),
        endpoint="https://push.example/1",
        p256dh=bytes(range(256)),
        auth=b"",
        created_at=clock.now,
    )
    ada.emailaddress_set.create(email="ada@village.example").emailconfirmation_set.create(key="k")
    warden.user_permissions.add(Permission.objects.get(codename="view_seat"))
    LogEntry.objects.create(
        user=warden, content_type=ContentType.objects.get_for_model(ada), action_flag=2
    )
    ada.shares.create(match=live.match, created_at=clock.now)
    warden.authenticator_set.create(type="totp", data={"secret": "A"})
    houses.save(ada, "Ours", HOUSES["clans"])
    set_puzzles(1), solve("Ada"), rushed("Ada", 2)
    ada.battles.create(match=live.match, stage="turnip-fields")
    night = announced(0, starts_at=clock.now + timedelta(days=1), weekly=True)
    dealt = night.rounds.create(number=1, ends_at=clock.now)
    entry = night.entries.create(user=ada, status="present")
    entry.placings.create(round=dealt, match=live.match, table=1, position=0)
    by_name = night.entries.create(typed_name="민수", status="present")
    real = dealt.real_tables.create(number=2)
    by_name.placings.create(
        round=dealt, real_table=real, table=2, position=0, submission=[[1], None]
    )
    changed = {"before": [["void", None, 0]], "after": [["played", 1, 0]], "at_own_table": True}
    ada.corrections.create(
        tournament=night, match=live.match, reason=AWKWARD, created_at=clock.now, **changed
    )
    ada.big_screens.create(tournament=night)
    club = founded("Bo", about=AWKWARD)
    season = club.seasons.create(name=AWKWARD[:40], first_day="2026-01-06", last_day="2026-03-24")
    season.champions.create(member=club.members.first())
    Webhook.objects.create(club=club, sealed="no address", told=[["test", {}]], due_at=clock.now)
    club.bulletins.create(subject="test", due_at=clock.now)
    club.podium_links.create(night=night)
    cy.takeovers.create(member=ada.memberships.get().club.members.create(typed_name="Ángel"))
    owner_chooses(terms_ko=AWKWARD)
    user("Gone").delete()
    outages.beat()
    return live


def all_rows(database=connection):
    """As today's models read them, which is not how a backup does."""

    def rows(model):
        query = model._base_manager.order_by("pk").values_list().query
        found = query.get_compiler(connection=database).results_iter()
        return [[bytes(v) if isinstance(v, memoryview) else v for v in row] for row in found]

    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: rows(model) for model in models}


def backup():
    file = BytesIO()
    saving.back_up(file)
    return file.getvalue()


def restore(data, **options):
    restoring.restore(Reader(BytesIO(data)), **options)


def check(data):
    restoring.check(Reader(BytesIO(data)))


def lines_of(data):
    """All but the ending."""
    return [json.loads(line) for line in gzip.decompress(data).splitlines()[:-1]]


def packed(lines):
    """A backup with a true checksum, whatever else is wrong with it."""
    text = "".join(f"{json.dumps(line, separators=(',', ':'))}\n" for line in lines).encode()
    rows = sum(isinstance(line, list) for line in lines)
    ending = json.dumps({"rows": rows, "sha256": hashlib.sha256(text).hexdigest()})
    return gzip.compress(text + f"{ending}\n".encode(), compresslevel=1)


def start_of(table, lines):
    return [isinstance(line, dict) and line.get("table") for line in lines].index(table)
