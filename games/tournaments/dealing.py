"""Seating a round and starting its tables. Call with the tournament locked."""

from collections import Counter
from random import Random

from django.db import transaction
from django.db.models import Q

from accounts.models import Block, Sanction
from games import clock
from games.engine.rules import SEAT_COUNTS
from games.matches import announce
from games.models import Entry, Match, Placing, Tournament
from games.rooms import waiting

from . import in_person, results, seating

chance = Random()


def present(tournament: Tournament) -> list[Entry]:
    barred = Sanction.objects.barring(clock.now()).values("user")
    person = Q(user__is_active=True, user__is_program=False) & ~Q(user__in=barred)
    by_name = Q(user=None) & ~Q(typed_name="")
    able = tournament.entries.filter(
        person | by_name, status=Entry.Status.PRESENT, earlier_terms__isnull=True
    )
    return list(able.select_related("user").order_by("pk"))


def contenders(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """The best of those present, who play the final. Of equals, whoever entered first is taken.

    At least one player is left out, unless there are only two.
    """
    tables = results.by_table(results.placings_of(tournament))
    here = {entry.pk: entry for entry in entries}
    ranked = [here[s.player] for s in results.standings(tournament, tables) if s.player in here]
    return ranked[: min(tournament.table.seat_count, max(len(ranked) - 1, SEAT_COUNTS[0]))]


def deal(tournament: Tournament, number: int, entries: list[Entry]) -> None:
    dealt = tournament.rounds.create(
        number=number,
        is_final=number > tournament.round_count,
        ends_at=clock.now() + tournament.cap,
    )
    users = {entry.pk: entry.user for entry in entries if entry.user}
    visibility = Match.Visibility.PUBLIC if tournament.public else Match.Visibility.PRIVATE
    options = tournament.options | {"visibility": visibility, "origin": Match.Origin.TOURNAMENT}
    options |= {"club_id": tournament.club_id, "members_only": tournament.members_only}
    placings = []
    tables, real = _seat(tournament, number, entries)
    for table, players in enumerate(tables, start=1):
        match = real_table = None
        if table <= real:
            real_table = dealt.real_tables.create(number=table)
        else:
            match = Match(**options)
            match.tournament_round = dealt  # The first turn begins before its placings are stored.
            waiting.deal_to(match, [users[player] for player in players])
        for position, player in enumerate(players):
            where = {"match": match, "real_table": real_table, "table": table, "position": position}
            placings.append(Placing(round=dealt, entry_id=player, **where))
    Placing.objects.bulk_create(placings)
    for user in users.values():
        announce.user_changed(user.pk)
    if tournament.public:
        transaction.on_commit(announce.lobby_changed)


def _seat(tournament: Tournament, number: int, entries: list[Entry]) -> seating.Seating:
    tables = results.by_table(results.placings_of(tournament))
    by_user = {entry.user_id: entry.pk for entry in entries if entry.user_id}
    turns = Counter(each.entry_id for table in tables for each in table if each.real_table_id)
    blocks = Block.objects.filter(blocker__in=by_user, blocked__in=by_user)
    scores = {each.player: float(each.points) for each in results.standings(tournament, tables)}
    return seating.seat(
        [entry.pk for entry in entries],
        tournament.table.seat_count,
        ([placing.entry_id for placing in table] for table in tables),
        chance,
        [(by_user[one], by_user[other]) for one, other in blocks.values_list("blocker", "blocked")],
        scores if tournament.seating == Tournament.Seating.SWISS else None,
        in_person.cards(tournament, entries, number)._replace(turns=turns),
    )
