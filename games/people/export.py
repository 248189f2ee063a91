"""Everything held on one player, as JSON. It holds nothing that the site would not show them."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from functools import lru_cache
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Case, Prefetch, When

from accounts.models import Friendship, User
from games import clock
from games.engine import Sighting, sighting
from games.models import (
    Admission,
    AuditEntry,
    Champion,
    Match,
    MatchEvent,
    NotificationPreferences,
    Placing,
    RatingChange,
    Seat,
    Series,
    formats,
)
from games.models.notification_preferences import SWITCHES
from games.models.table_options import OPTIONS
from games.repair.checking import UNREADABLE

FORMAT = 1
# What is read at once: little enough that moves do not pile up behind the thread that reads it.
# A match with more events than this is read by itself.
BATCH_MATCHES, BATCH_EVENTS = 50, 2_000

Row = dict[str, Any]

# A test fails on any field of the user, or pointing at one, that is not accounted for.
ACCOUNT = ("id", "username", "email", "date_joined", "last_login", "seen_at", "is_active")
RIGHTS = ("is_staff", "is_superuser", "is_program", "is_guest")
PREFERENCES = (
    "avatar",
    "language",
    "time_zone",
    "sound",
    "hints",
    "auto_draw",
    "auto_pass",
    "bot_speed",
)

_TABLE = (
    *("id", "status", "guided", "seed_hash"),
    *("created_at", "started_at", "ended_at", "ending", "annulled_at"),
    *(option.name for option in OPTIONS),
)
_TALLY = (
    *("match", "place", "five_of_a_kind", "run", "unbeatable_run"),
    *("reactions", "total_reaction_ms", "best_reaction_ms", "races", "races_won", "medals"),
)
_SEAT = ("is_bot", "ear_hair", "resigned", "place", "wins", "score")
_UNSAID = asdict(Sighting(""))  # a turn leaves out each field that has its default


def pieces(user: User) -> Iterator[str]:
    """One JSON object, a match at a time, so that a long history is never in memory at once."""
    sections = (f"{_json(key)}: {_json(value, indent=2)}" for key, value in _sections(user).items())
    yield "{\n" + ",\n".join(sections) + ',\n"matches": ['
    separator = "\n"
    for batch in _batches(user):
        for match in _matches(batch, user):
            yield separator + _json(match)
            separator = ",\n"
    yield "\n]\n}\n"


def _json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)


def _sections(user: User) -> Row:
    rights = {
        "groups": sorted(user.groups.values_list("name", flat=True)),
        "permissions": sorted(user.user_permissions.values_list("codename", flat=True)),
    }
    admissions, inviting = user.admissions, Admission.objects.filter(invited_by=user)
    return {
        "format": FORMAT,
        "made_at": clock.now(),
        "account": _pick(user, *ACCOUNT, *RIGHTS) | rights,
        "preferences": _pick(user, *PREFERENCES),
        "emails": _rows(EmailAddress.objects.filter(user=user), "email", "verified", "primary"),
        "two_factor": _rows(
            Authenticator.objects.filter(user=user), "type", "created_at", "last_used_at"
        ),
        "tokens": _rows(user.tokens, "name", "scope", "created_at", "used_at"),
        **_people(user),
        "ratings": _rows(user.ratings, "pace", "points", "sigma", "matches"),
        "rating_changes": _rows(
            RatingChange.objects.filter(rating__user=user),
            *("before", "after"),
            match="seat__match",
            pace="rating__pace",
        ),
        "tallies": _rows(user.tallies, *_TALLY),
        "guest_at": _rows(
            admissions, "match", standing="status", invited_by="invited_by__username"
        ),
        "invitations_sent": _rows(inviting, "match", to="user__username"),
        "tables_hosted": _rows(user.hosted_matches, "id", "title", "created_at"),
        "results_shared": _rows(user.shares, "match", "key", "created_at"),
        "tournaments_organised": _rows(user.tournaments, "id", "title", "starts_at", "options"),
        "weekly_tournaments": _rows(
            Series.objects.filter(pk__in=user.tournaments.values("series")),
            *("title", "status", "since", "hour", "time_zone", "skipped", "options"),
        ),
        "tournaments": _rows(
            user.entries,
            *("tournament", "status", "helps", "rank", "expelled", "earlier_terms", "handovers"),
            *("no_phone", "in_person"),
        ),
        "tournament_rounds": _rows(
            Placing.objects.filter(entry__user=user),
            *("match", "real_table", "outcome", "place", "wins", "submission"),
        ),
        "results_corrected": _rows(
            user.corrections,
            *("tournament", "match", "real_table", "at_own_table"),
            *("reason", "before", "after", "created_at"),
        ),
        **_clubs(user),
        "big_screens": _rows(user.big_screens, "match", "tournament", "club"),
        "house_rules": _rows(user.houses, "name", "options"),
        "daily_puzzles": [
            {"day": date.fromordinal(each.puzzle_id)}
            | _pick(each, "time_zone", "moves", "cards", "late")
            for each in user.daily_tries.order_by("puzzle")
        ],
        "rushes": _rows(user.rushes, "started_at", "questions", "answers", "score"),
        "campaign": _rows(user.battles, "match", "stage", "stars"),
        "chat": _rows(
            user.chat, "match", "tournament", "audience", "phrase", "text", "hidden", "created_at"
        ),
        # Without the evidence, which quotes others, and some that the reporter could not hear.
        "reports_made": _rows(
            user.reports_made.annotate(accused=Case(When(club_id="", then="player__username"))),
            *("match_id", "club_id", "category", "note", "created_at", "closed_at"),
            about="accused",
        ),
        "sanctions": _rows(user.sanctions, "kind", "reason", "created_at", "until", "lifted_at"),
        "notices": _rows(
            user.notices, "kind", "reason", "detail", "until", "created_at", "read_at"
        ),
        "leave": _rows(user.holidays, "begins", "ends"),
        # Not those still to come, which the site would not show yet.
        "notifications": _rows(
            user.notifications.filter(due_at__lte=clock.now()),
            *("match", "tournament", "club", "kind", "topic", "due_at", "read_at"),
        ),
        "notification_preferences": _rows(
            NotificationPreferences.objects.filter(user=user),
            *(*SWITCHES, "quiet", "quiet_from", "quiet_until", "browser_language"),
        ),
        # Without their endpoints and keys, which are of use only to a thief.
        "push_devices": [
            _pick(device, "service", "created_at")
            for device in user.push_subscriptions.order_by("pk")
        ],
        # What staff did and when. To whom, and why, is those players' business.
        "moderation_done": _rows(AuditEntry.objects.filter(moderator=user), "action", "created_at"),
        "admin_changes": _rows(
            LogEntry.objects.filter(user=user), "action_time", model="content_type__model"
        ),
    }


def _people(user: User) -> Row:
    requests = Friendship.objects.filter(accepted=False)
    ids = {
        "friends": Friendship.objects.friends_of(user),
        "friend_requests_sent": requests.filter(asker=user).values("asked"),
        "friend_requests_received": requests.filter(asked=user).values("asker"),
        "blocked": user.blocks.chosen().values("blocked"),
    }
    names = User.objects.order_by("folded_name").values_list("username", flat=True)
    return {key: list(names.filter(pk__in=among)) for key, among in ids.items()}


def _clubs(user: User) -> Row:
    ties = user.memberships.select_related("club").order_by("pk")
    return {
        "clubs": [
            _pick(tie, "club_id", "status", "expelled", "role", "since", "asked_at")
            # What a club says about itself is its owner's words.
            | (_pick(tie.club, "name", "about") if tie.owns else {"name": tie.club.shown_name})
            for tie in ties
        ],
        "seasons_won": _rows(
            Champion.objects.filter(member__user=user), "season", club_id="season__club"
        ),
        "records_asked_for": _rows(
            user.takeovers, "created_at", club_id="member__club", tournament="entry__tournament"
        ),
    }


def _batches(user: User) -> Iterator[list[str]]:
    """The ids of their matches, oldest first, in groups that are small enough to read at once."""
    batch: list[str] = []
    events = 0
    played = user.seats.order_by("match__created_at", "pk").values_list("match", "match__sequence")
    for match_id, length in played:
        if len(batch) == BATCH_MATCHES or (batch and events + length > BATCH_EVENTS):
            yield batch
            batch, events = [], 0
        batch.append(match_id)
        events += length
    yield batch


def _matches(ids: list[str], user: User) -> Iterator[Row]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    matches = Match.objects.defer("snapshot", "timing").prefetch_related(seats).in_bulk(ids)
    events = defaultdict(list)
    rows = MatchEvent.objects.filter(match__in=ids).order_by("match", "sequence")
    for match_id, at, data, version in rows.values_list("match", "created_at", "data", "format"):
        events[match_id].append((at, data, version))
    for match_id in ids:
        # They may just have left its waiting room.
        if (match := matches.get(match_id)) and (own := match.seat_of(user)):
            yield _pick(match, *_TABLE) | {
                "seed": match.revealed_seed,
                "your_position": own.position,
                "seats": [_seat(seat) for seat in match.seats.all()],
                "turns": [
                    {"at": at} | _turn(data, version, own.position)
                    for at, data, version in events[match_id]
                ],
            }


def _seat(seat: Seat) -> Row:
    return {"position": seat.position, "name": seat.stored_name} | _pick(seat, *_SEAT)


def _turn(data: Any, version: int, position: int) -> Row:
    try:
        seen = sighting(formats.EVENT.load(data, version), position)
    except UNREADABLE:  # one broken match must not keep a player from the rest of their data
        seen = Sighting("unreadable")
    return _as_row(seen)


@lru_cache(maxsize=4096)  # the same few come up in every match
def _as_row(seen: Sighting) -> Row:
    return {key: value for key, value in asdict(seen).items() if value != _UNSAID[key]}


def _pick(source: object, *names: str) -> Row:
    return {name: getattr(source, name) for name in names}


def _rows(rows: Any, *columns: str, **renamed: str) -> list[Row]:
    found = rows.order_by("pk").values_list(*columns, *renamed.values())
    return [dict(zip((*columns, *renamed), row, strict=True)) for row in found]
