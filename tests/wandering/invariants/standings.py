"""A tournament's standings add up, and nobody is dealt in on terms that they did not accept."""

from collections import defaultdict
from weakref import WeakKeyDictionary

from games.models import Entry, Placing, Tournament
from games.tournaments import overview
from tests.tournaments.recount import as_shown, recount

from .registry import Fault, fact, of_every_step

_OF_EVERY_ROUND = ("options", "public", "seating", "round_minutes")
_OF_THE_START = ("round_count", "has_final")

# For each walk, the terms that each entry's player has had in front of them as they pressed.
_accepted = WeakKeyDictionary()


@fact
def tournaments(walk):
    columns = ("pk", "revision", *_OF_EVERY_ROUND, *_OF_THE_START)
    return {row["pk"]: row for row in Tournament.objects.values(*columns)}


@fact
def placings(walk):
    return set(Placing.objects.values_list("pk", flat=True))


@of_every_step
def standings_match_an_independent_count(walk, step):
    before = step.before[tournaments]
    changed = [pk for pk, row in step.after[tournaments].items() if row != before.get(pk)]
    for tournament in Tournament.objects.filter(pk__in=changed):
        counted, shown = recount(tournament), as_shown(overview.of(tournament))
        if counted != shown:
            yield Fault("The standings differ from a count", f"{shown} and {counted}")
        stored = dict(tournament.entries.exclude(rank=None).values_list("pk", "rank"))
        ranks = {entry: rank for entry, (rank, _, _) in counted.items() if rank}
        if tournament.is_over and stored != ranks:
            yield Fault("The final ranks differ from a count", f"{stored} and {ranks}")


@of_every_step
def only_real_tables_seat_people_with_no_phone_and_none_seats_anyone_elsewhere(walk, step):
    dealt = Placing.objects.filter(pk__in=step.after[placings] - step.before[placings])
    for placing in dealt.select_related("entry"):
        entry = placing.entry
        if placing.match_id and not entry.has_phone:
            yield Fault("Someone with no phone is dealt in online", entry.name)
        # An answer that is given in this step may have come after the deal.
        is_elsewhere = entry.in_person is False and step.kind != "POST enter_tournament"
        if placing.real_table_id and is_elsewhere:
            yield Fault("Someone who is elsewhere is seated at a real table", entry.name)


@of_every_step
def nobody_is_dealt_in_on_terms_that_they_did_not_accept(walk, step):
    accepted = _accepted.setdefault(walk, defaultdict(list))
    _note_what_is_accepted(walk, step, accepted)
    dealt = Placing.objects.filter(pk__in=step.after[placings] - step.before[placings])
    # An organiser vouches for those whom they check in with no phone.
    for placing in dealt.exclude(entry__no_phone=True).select_related("round", "entry__user"):
        terms, seen = (
            step.after[tournaments][placing.round.tournament_id],
            accepted[placing.entry_id],
        )
        names = _OF_EVERY_ROUND + (_OF_THE_START if placing.round.number == 1 else ())
        # Nothing was seen by someone whom a test entered directly.
        if seen and not any(all(each[name] == terms[name] for name in names) for each in seen):
            yield Fault("A player is dealt in on terms that they never saw", placing.entry.name)


def _note_what_is_accepted(walk, step, accepted):
    now = step.after[tournaments]
    if step.answer:
        step.answer.tournaments = now
    if step.page is None or step.only_looked:
        return
    for entry in Entry.objects.filter(user=walk.village.users.get(step.person)).exclude(user=None):
        key = entry.tournament_id
        if step.kind == "POST enter_tournament" and key in step.offer.url:
            accepted[entry.pk].append(getattr(step.page, "tournaments", now)[key])
        elif step.kind != "POST enter_tournament" and _has_new_terms(step, key):
            accepted[entry.pk].append(now[key])  # They made the change themselves.


def _has_new_terms(step, key):
    before, after = step.before[tournaments].get(key, {}), step.after[tournaments][key]
    return any(before.get(name) != after[name] for name in _OF_EVERY_ROUND + _OF_THE_START)
