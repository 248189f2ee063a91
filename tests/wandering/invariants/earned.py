"""No rank, trophy or award exists without play. The walk knows who made a move of their own."""

from accounts.models import User
from games import clock
from games.history.awards import Feat, awards
from games.models import Battle, Entry, Match, Placing, RatingChange, Rush, Tally
from games.ratings.leaderboard import Leaderboard

from .registry import Fault, fact, of_every_step

_DEEDS = (Feat.QUICKEST, Feat.RAIDER)  # which no standing order does for a player
FASTEST_ANSWERS = 4  # a second


@fact
def settled_matches(walk):
    return set(Match.objects.exclude(settled_at=None).values_list("pk", flat=True))


def _just_settled(step):
    return step.after[settled_matches] - step.before[settled_matches]


def _played(walk, user_id, match_ids):
    return any(walk.moves[match_id, user_id] for match_id in match_ids)


@of_every_step
def no_rank_without_play(walk, step):
    for pace in Match.Pace.values if _just_settled(step) else ():
        for rating in Leaderboard(pace, User.objects.all()).ranked():
            if not _played(
                walk, rating.user_id, rating.changes.values_list("seat__match", flat=True)
            ):
                yield Fault("A player is ranked, and never played a card", str(rating.user))


@of_every_step
def no_points_without_play(walk, step):
    for change in RatingChange.objects.filter(seat__match__in=_just_settled(step)):
        if change.delta > 0 and not walk.moves[change.seat.match_id, change.seat.user_id]:
            yield Fault("A rating rose in a match that its player never played", change.seat.name)


@of_every_step
def no_trophy_without_play(walk, step):
    """Wherever a page draws one."""
    if not (step.answer and step.answer.find("//*[contains(@class, 'trophy')]")):
        return
    page = step.answer
    if page.route == "profile":
        paths = page.find("//*[@id='trophies']//a/@href")
        own = Entry.objects.filter(user=page.named["user_id"])
        holders = [entry for entry in own if entry.tournament.get_absolute_url() in paths]
    else:
        holders = Entry.objects.filter(tournament=page.named.get("tournament_id"), rank=1)
    for entry in holders:
        tables = Placing.objects.filter(entry=entry).values_list("match", flat=True)
        at_cards = entry.placings.filter(match=None, outcome="played").exists()
        if entry.user_id and not (at_cards or _played(walk, entry.user_id, tables)):
            yield Fault(
                f"A trophy is shown by {page.route} for someone who never played", entry.name
            )


@of_every_step
def no_award_without_play(walk, step):
    for match in Match.objects.filter(pk__in=_just_settled(step)):
        people = {seat.position: seat for seat in match.seats.exclude(user=None)}
        for award in awards(match):
            for seat in filter(None, map(people.get, award.seats)):
                if award.feat in _DEEDS and not walk.moves[match.id, seat.user_id]:
                    yield Fault(
                        "An award goes to someone who never played", f"{seat.name}: {award.feat}"
                    )


@of_every_step
def medals_are_the_awards_of_their_matches(walk, step):
    for tally in Tally.objects.filter(match__in=_just_settled(step)):
        seat = tally.match.seat_of(tally.user)
        due = [award.feat for award in awards(tally.match) if seat.position in award.seats]
        if tally.medals != " ".join(due):
            yield Fault("A profile's medals are not those on the match's result", seat.name)


@of_every_step
def no_star_without_play(walk, step):
    for battle in Battle.objects.filter(match__in=_just_settled(step), stars__gt=0):
        if not walk.moves[battle.match_id, battle.user_id]:
            yield Fault("A campaign star goes to someone who never played", str(battle))


@of_every_step
def no_rush_is_answered_faster_than_people_can(walk, step):
    for rush in Rush.objects.exclude(answers="") if step.kind == "POST rush_answers" else ():
        if len(rush.answers) > FASTEST_ANSWERS * (clock.now() - rush.started_at).total_seconds():
            yield Fault("A rush counts answers that came faster than anyone could give them")
