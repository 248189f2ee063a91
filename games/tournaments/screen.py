"""A tournament's page, as fragments.

Those that differ by reader, and the rows of long lists, are rendered from a few plain values.
Readers who have the same values then share one rendering, which also outlasts a change.
"""

from collections.abc import Hashable
from math import ceil
from typing import NamedTuple, Self

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import SiteSettings, User
from games.engine.rules import SEAT_COUNTS
from games.matches.refusals import TournamentRefusal
from games.models import Entry, Tournament
from games.pages.fragments import shared_html
from games.pages.podium import Place, on_the_podium
from games.pages.requests import number
from games.pages.shown import ROWS, Parts, Rows
from games.people import chat
from games.people.screen.chat import chat_parts
from games.wording import options
from games.wording.refusals import reason

from . import elsewhere, entering, in_person, stage, talking, term_texts
from .overview import Overview
from .overview import of as read_overview
from .running import BREAK

SLOWEST_TABLE = 1.4  # a guess at how much longer than the usual match a round's slowest one takes

# One result can move every row of the standings, on every page. So while a large tournament is
# being played, its page lists only as many as the largest final seats, unless asked for all.
MOST_LISTED_IN_FULL, LEADERS = 40, SEAT_COUNTS[-1]


class Reading(NamedTuple):
    """All that the page shows, apart from what sets one reader apart."""

    overview: Overview
    lines: tuple[chat.Line, ...]
    site: SiteSettings
    may_check_in: bool
    elsewhere: frozenset[int]  # the users who are in another match
    organisers: frozenset[int]


class Reader(NamedTuple):
    user: User
    listener: chat.Listener
    round_seen: int  # The deal of any later round takes them to their table.
    wants_all: bool  # of the standings
    tables_mark: str | None = None  # of the terms on any undealt table that the page has fetched

    @classmethod
    def of(cls, user: User, listener: chat.Listener, query: QueryDict, seen: int = 0) -> Self:
        """`seen` is the round to assume if the page's address names none."""
        named = number(query.get("round"))
        return cls(
            user, listener, seen if named is None else named, "all" in query, query.get("tables")
        )


def read(tournament: Tournament, known: Overview | None = None) -> Reading:
    return Reading(
        known or read_overview(tournament),
        chat.latest(tournament),
        SiteSettings.current(),
        tournament.takes_check_ins,
        elsewhere.players(tournament),
        tournament.organisers(),
    )


def duration_text(tournament: Tournament) -> str:
    rounds = tournament.round_count + tournament.has_final
    if not tournament.is_live:
        weeks = ceil(rounds * tournament.cap.days / 7)
        return ngettext("At most {n} week", "At most {n} weeks", weeks).format(n=weeks)
    likely = SLOWEST_TABLE * options.likely_minutes(tournament.table.rules)
    minutes = rounds * (min(likely, tournament.round_minutes) + BREAK.seconds / 60)
    return options.minutes_text(round(minutes))


def facts(overview: Overview) -> dict[str, object]:
    return {
        "overview": overview,
        "tournament": overview.tournament,
        "stage": stage.of(overview),
        "too_few": overview.present < entering.fewest_for(overview.next_number),
        "may_check_in": overview.tournament.takes_check_ins,
        "stopped": stage.is_stopped(overview),
    }


def why_no_newcomer(overview: Overview) -> str:
    """Why nobody new can enter one that is not over, or else nothing."""
    if not entering.has_round_left(overview.tournament, overview.rounds_dealt, has_played=False):
        return reason(TournamentRefusal.NO_ROUND_LEFT)
    is_full = len(overview.entered) >= entering.MOST
    return reason(TournamentRefusal.TOURNAMENT_FULL) if is_full else ""


def podium(overview: Overview) -> SafeString:
    places = (
        Place(row.rank, row.entry.label, row.entry.portrait) for row in overview.podium if row.rank
    )
    return render_to_string("parts/podium.html", {"places": on_the_podium(places)})


def public(overview: Overview, wants_all: bool) -> Parts:
    """What even a visitor who is not logged in is shown."""
    tournament, rows, context = overview.tournament, overview.rows, facts(overview)
    is_large = len(overview.entries) > MOST_LISTED_IN_FULL and not tournament.is_over
    listed = rows[:LEADERS] if is_large and not wants_all else rows
    return {
        "stage": render_to_string("tournaments/stage.html", context),
        "podium": podium(overview),
        "terms": render_to_string(
            "tournaments/terms.html",
            context | {"match": tournament.table, "duration": duration_text(tournament)},
        ),
        "calendar": shared_html(
            "tournaments/calendar_link.html",
            tournament_id=tournament.id,
            is_shown=bool(tournament.starts_at) and tournament.status == Tournament.Status.OPEN,
        ),
        "corrections": shared_html(
            "tournaments/corrections/list.html", corrections=overview.corrections
        ),
        "handovers": shared_html(
            "tournaments/handovers.html",
            moves=tuple((entry.name, n) for entry in overview.entries for n in entry.handovers),
        ),
        "ranking": shared_html(
            "tournaments/ranking.html",
            rows=tuple(
                (r.rank, r.entry.label, r.points, r.wins, bool(r.final), r.won_the_final, r.by_hand)
                for r in listed
            ),
        ),
        "ranking_notes": shared_html(
            "tournaments/ranking_notes.html",
            shortened=len(listed) < len(rows),
            round=overview.rounds_dealt,  # so that a deal still finds whoever follows its link
            after_final=any(row.final and row.final.outcome for row in listed),
            unranked=not all(row.rank for row in listed),
            by_hand=any(row.by_hand for row in listed),
            by_name=any(row.entry.is_by_name for row in listed),
        ),
    }


def shared(overview: Overview, wants_all: bool) -> Parts:
    """What is the same for everyone who is logged in."""
    return {
        **public(overview, wants_all),
        "tables": _tables(overview),
        "attendance": render_to_string("tournaments/attendance.html", facts(overview)),
        "entrants": _entrants(overview),
    }


def _tables(overview: Overview) -> Rows:
    rows = {
        f"table-row-{table.number}": shared_html(
            "tournaments/table_row.html",
            tournament_id=overview.tournament.id,
            table_id=table.id,
            is_real=table.is_real,
            n=table.number,
            names=tuple(entry.label for entry in table.entries),
        )
        for table in overview.tables
        if not table.settled
    }
    return Rows(f'<ul id="tables" class="rows">{ROWS}</ul>', "tables", rows)


def _entrants(overview: Overview) -> Rows:
    may_check_in = overview.tournament.takes_check_ins
    rows = {
        f"entrant-{entry.pk}": shared_html(
            "tournaments/entrant.html",
            id=f"entrant-{entry.pk}",
            portrait=entry.portrait,
            name=entry.label,
            has_yet_to_agree=bool(entry.earlier_terms),
            expected=may_check_in and entry.status != Entry.Status.PRESENT,
        )
        for entry in overview.entered
        if not overview.tournament.is_over
    }
    return Rows(f'<ul id="entrants" class="entrants">{ROWS}</ul>', "entrants", rows)


def own(reading: Reading, reader: Reader) -> Parts:
    """What differs from one reader to another. It makes no query."""
    overview, user = reading.overview, reader.user
    tournament, entry = overview.tournament, overview.entry_of(user.pk)
    organises = user.pk in reading.organisers
    runs = organises or (entry and entry.helps)
    return {
        "next_step": shared_html(
            "tournaments/next_step.html",
            tournament_id=tournament.id,
            terms_mark=overview.terms_mark,
            **_next_step(reading, user),
            **_in_person(overview, entry),
        ),
        "mine": shared_html(
            "tournaments/mine.html",
            tournament_id=tournament.id,
            may_leave=bool(entry and entry.is_in and overview.has_next and not tournament.is_over),
            has_started=overview.round is not None,
            scores=tuple(
                (p.round.number, p.round.is_final, p.outcome, p.place, n, points, p.real_table_id)
                for p, n, points in (overview.scores.get(entry.pk, ()) if entry else ())
            ),
        ),
        "rank": _rank(overview, user),
        "controls": _controls(reading) if runs else SafeString('<div id="controls" hidden></div>'),
        **chat_parts(
            reading.lines,
            reader.listener,
            silenced=talking.why_silent(tournament, entry, reader.listener, organises),
            may_type=not user.is_guest,
            # Someone who only came by its link is not among `Tournament.objects.listed_for`.
            may_report=bool(
                entry
                or organises
                or tournament.members_only
                or (tournament.public and not user.is_guest)
            ),
        ),
    }


def _controls(reading: Reading) -> SafeString:
    busy = [each.name for each in reading.overview.entries if each.user_id in reading.elsewhere]
    return render_to_string("tournaments/controls.html", facts(reading.overview) | {"busy": busy})


def _rank(overview: Overview, user: User) -> SafeString:
    row, words = overview.row_of(user.pk), ""
    if row and row.rank:
        figures = {"rank": row.rank, "players": len(overview.rows)}
        words = _("Your rank: %(rank)s of %(players)s") % figures
    return format_html('<b id="my-rank">{}</b>', words)


def _next_step(reading: Reading, user: User) -> dict[str, Hashable]:
    """What the reader should do now, as the values of `next_step.html`."""
    overview = reading.overview
    tournament, entry = overview.tournament, overview.entry_of(user.pk)
    has_played = entry is not None and entry.pk in overview.scores
    before_final = overview.round is not None and overview.final_is_next
    if (table := overview.table_of(user.pk)) and table.is_real:
        return {
            "step": "real table",
            "table_id": table.id,
            "n": table.number,
            "company": tuple(each.label for each in table.entries if each != entry),
            "submitted": table.is_submitted,
        }
    if table:
        return {"step": "table", "match_id": table.match_id, "n": table.number}
    if entry and entry.status == Entry.Status.REMOVED:
        expelled = _("A moderator has removed you from this tournament.")
        return {
            "step": "shut out",
            "why": expelled if entry.expelled else reason(TournamentRefusal.REMOVED),
        }
    if tournament.is_over:
        return {}
    if not entering.has_round_left(tournament, overview.rounds_dealt, has_played):
        if has_played or user.pk in reading.organisers or (entry and entry.helps):
            return {}
        return {"step": "shut out", "why": reason(TournamentRefusal.NO_ROUND_LEFT)}
    if entry and entry.is_in and entry.earlier_terms:
        changes = term_texts.changes(entry.earlier_terms, overview.terms)
        return {"step": "agree", "changes": changes} | _shut_out(reading, user)
    if entry and entry.status == Entry.Status.PRESENT and entry.no_phone:
        return {"step": "has phone"}
    if entry and entry.status == Entry.Status.PRESENT:
        stay = "stay for the final" if before_final else "stay"
        return {
            "step": stay if tournament.is_live else "inbox",
            "late": overview.in_round and not has_played,
        }
    if entry and entry.is_in and not reading.may_check_in:
        return {"step": "come back"}
    if shut_out := _shut_out(reading, user):
        return shut_out
    if not (entry and entry.is_in) and len(overview.entered) >= entering.MOST:
        return {"step": "shut out", "why": reason(TournamentRefusal.TOURNAMENT_FULL)}
    # A club's poster says "check in", whether or not they have said that they are coming.
    is_club_night = tournament.club_id and tournament.is_live and reading.may_check_in
    checks_in = is_club_night or (entry and entry.is_in)
    return {
        "late": overview.in_round and not has_played,
        "step": "return" if has_played else "check in" if checks_in else "enter",
    }


def _in_person(overview: Overview, entry: Entry | None) -> dict[str, Hashable]:
    if not (overview.is_mixed and entry and entry.status == Entry.Status.PRESENT):
        return {}
    is_there = in_person.is_there(overview.tournament, entry)
    return {"may_say_where": entry.has_phone, "in_person": is_there or entry.in_person}


def _shut_out(reading: Reading, user: User) -> dict[str, Hashable]:
    """Empty unless their kind of account cannot enter."""
    refusal = entering.why_shut_out(reading.overview.tournament, user, reading.site)
    may_keep = user.is_guest and reading.site.takes_sign_ups
    return {"step": "shut out", "why": reason(refusal), "may_keep": may_keep} if refusal else {}
