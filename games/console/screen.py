"""The parts of the console that are kept up to date. None may hold a box to type in."""

from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.engine import Victory
from games.models import Entry
from games.pages.fragments import shared_html
from games.pages.shown import ROWS, Parts, Rows
from games.tournaments import amending, in_person, screen
from games.tournaments.overview import Overview, Table

from .whereabouts import Progress, Trouble, Whereabouts

MOST_NAMED = 12  # for one kind of trouble. The list of players marks them all.

_WORDS = {
    Trouble.AWAY: _("away"),
    Trouble.ELSEWHERE: _("in another match"),
    Trouble.NOT_AT_TABLE: _("not at their table"),
    Trouble.POOR_LINE: _("poor line"),
}


def parts(
    overview: Overview, whereabouts: Whereabouts, organisers: frozenset[int], owns: bool
) -> Parts:
    """`owns` is true for an organiser, and false for a helper."""
    context = screen.facts(overview) | {"owns": owns}
    troubles, playing = whereabouts
    # When a quarter of the tables are left, it is they that everyone is waiting for.
    are_last = len(overview.tables) > 1 and len(playing) <= max(len(overview.tables) // 4, 1)
    tables = {f"progress-{each.table.number}": _table(overview, each, are_last) for each in playing}
    disputed_first = sorted(overview.owed, key=lambda table: not table.is_disputed)
    owed = {f"owed-{table.id}": _real_table(overview, table) for table in disputed_first}
    players = {
        f"player-{entry.pk}": _player(overview, entry, troubles.get(entry.pk), organisers, owns)
        for entry in overview.entries
        if not entry.is_deleted
    }
    return {
        "stage": render_to_string("tournaments/stage.html", context),
        "round": render_to_string("console/round.html", context),
        "in_person": _in_person(overview),
        "troubles": _troubles(overview, whereabouts),
        "tally": shared_html("console/tally.html", n=len(playing), tables=len(overview.tables)),
        "tables": Rows(f'<ul id="tables" class="rows">{ROWS}</ul>', "tables", tables),
        "owed": Rows(f'<ul id="owed" class="rows">{ROWS}</ul>', "owed", owed),
        "attendance": render_to_string("tournaments/attendance.html", context),
        "players": Rows(f'<ul id="roll" class="roll">{ROWS}</ul>', "roll", players),
        "amending": render_to_string("console/amending.html", context | _rounds(overview)),
        "ending": render_to_string("console/ending.html", context),
    }


def _troubles(overview: Overview, whereabouts: Whereabouts) -> str:
    tournament, found = overview.tournament, whereabouts.troubles
    with_phones = not tournament.is_all_real and any(
        each.has_phone and each.status == Entry.Status.PRESENT for each in overview.entries
    )
    names = {t: tuple(e.name for e in overview.entries if found.get(e.pk) is t) for t in Trouble}
    return shared_html(
        "console/troubles.html",
        expected=tournament.is_live and not tournament.is_over and bool(found or with_phones),
        troubles=tuple((each, str(_WORDS[each]), names[each]) for each in Trouble if names[each]),
        most=MOST_NAMED,
    )


def _in_person(overview: Overview) -> str:
    if not overview.is_mixed or overview.final_is_next:
        return shared_html("console/in_person.html", is_shown=False)
    tournament = overview.tournament
    present = [each for each in overview.entered if each.status == Entry.Status.PRESENT]
    forecast = in_person.forecast(tournament, present, overview.next_number)
    unsaid = (e for e in present if e.in_person is None and not in_person.is_there(tournament, e))
    return shared_html(
        "console/in_person.html",
        is_shown=len(present) > 1,
        real_tables=forecast.real_tables,
        stranded=tuple(entry.label for entry in forecast.stranded),
        unsaid=tuple(entry.label for entry in unsaid),
        most=MOST_NAMED,
    )


def _table(overview: Overview, progress: Progress, is_last: bool) -> str:
    table, goal = progress.table, overview.tournament.table.goal
    return shared_html(
        "console/table.html",
        tournament_id=overview.tournament.id,
        match_id=table.match_id,
        n=table.number,
        game=progress.game,
        most_wins=progress.most_wins,
        goal=goal.figure if goal.victory is Victory.FIRST_TO and goal.figure > 1 else 0,
        players=tuple((entry.name, entry.pk in progress.stand_ins) for entry in table.entries),
        waits_for=tuple(entry.name for entry in progress.waits_for),
        is_last=is_last,
    )


def _real_table(overview: Overview, table: Table) -> str:
    return shared_html(
        "console/real_table.html",
        tournament_id=overview.tournament.id,
        table_id=table.id,
        round=table.round.number,
        is_final=table.round.is_final,
        table=table.number,
        names=tuple(entry.label for entry in table.entries),
        is_submitted=table.is_submitted,
        is_disputed=table.is_disputed,
    )


def _player(
    overview: Overview,
    entry: Entry,
    trouble: Trouble | None,
    organisers: frozenset[int],
    owns: bool,
) -> str:
    tournament = overview.tournament
    return shared_html(
        "console/player.html",
        tournament_id=tournament.id,
        is_over=tournament.is_over,
        owns=owns,
        entry_id=str(entry.pk),
        name=entry.label,
        portrait=entry.portrait,
        status=entry.status,
        expelled=entry.expelled,
        trouble=trouble,
        trouble_words=str(_WORDS[trouble]) if trouble else "",
        helps=entry.helps,
        organises=bool(entry.user and entry.user_id in organisers),
        is_guest=bool(entry.user and entry.user.is_guest),
        has_phone=entry.has_phone,
        no_phone=entry.no_phone,
        is_undone=entry.is_by_name and entry.pk not in overview.scores,
    )


def _rounds(overview: Overview) -> dict[str, object]:
    count, has_final = overview.tournament.round_count, overview.tournament.has_final
    return {
        "may_add_round": count < amending.MOST_ROUNDS,
        "only_one_left": not overview.in_round and count + has_final == overview.next_number,
    }
