"""What a page says of a tournament is so. Each claim is judged afresh, from the stored rows."""

from django.utils import translation

from games import clock
from games.models import Entry, Match, Placing, Tournament
from games.tournaments.stopping import COUNTDOWN

from ..pages import words_of
from .registry import Fault, of_every_step


def _page(step, route):
    answer = step.answer
    drawn = answer and answer.status == 200 and answer.is_html and not answer.is_fragment
    return answer if drawn and answer.route == route else None


def _says(page, sentence):
    with translation.override(page.root.get("lang")):
        return translation.gettext(sentence) in words_of(page.root)


def _faults(page, claims):
    for claim, (said, is_so) in claims.items():
        if bool(said) != bool(is_so):
            yield Fault(f"{page.route} {'wrongly says' if said else 'does not say'} that {claim}")


@of_every_step
def a_tournaments_page_says_where_it_stands(walk, step):
    if not (page := _page(step, "tournament")):
        return
    night = Tournament.objects.get(pk=page.named["tournament_id"])
    dealt, ranked = night.rounds.count(), night.entries.exclude(rank=None)
    waits = night.next_round_at or night.rounds.filter(closed=False).exists()
    held = night.paused_until and night.paused_until > clock.now() and waits
    finalists = night.entries.exclude(status="removed").filter(placings__round__is_final=True)
    claims = {
        "it was called off": (_says(page, "It was called off."), night.is_over and not dealt),
        "it has a result": (page.find("//*[@id='podium']/li"), ranked.exists()),
        "someone came first": (page.find("//*[@id='podium']/li[@class='rank-1']"), ranked.exists()),
        "there are finalists": (
            page.find("//*[@id='ranking']//*[@class='tag']"),
            finalists.exists(),
        ),
    }
    stopped = night.rounds.filter(closed=False, stopped_until__gt=clock.now() + COUNTDOWN).exists()
    claims["it is stopped"] = (_says(page, "The organiser has stopped the clocks."), stopped)
    if not stopped:
        has_next = dealt < night.round_count + night.has_final
        claims["it is on hold"] = (_says(page, "The next round is on hold."), held and has_next)
    yield from _faults(page, claims)
    listed = page.find("//*[@id='ranking']//bdi/text()")
    for entry in night.entries.filter(status=Entry.Status.REMOVED).exclude(user=None):
        if entry.name in listed or entry.rank:
            yield Fault("A removed player is in the standings", entry.name)


@of_every_step
def a_tournaments_page_says_where_its_reader_stands(walk, step):
    user = walk.village.users.get(step.person)
    if not ((page := _page(step, "tournament")) and user):
        return
    night = Tournament.objects.get(pk=page.named["tournament_id"])
    entry = night.entries.filter(user=user).first()
    removed = entry and entry.status == Entry.Status.REMOVED
    sentence = "You were removed from the tournament."
    if removed and entry.expelled:
        sentence = "A moderator has removed you from this tournament."
    tables = Placing.objects.filter(round__tournament=night, outcome="").values("match")
    seated = user.seats.filter(match__in=tables, resigned=False).exists()
    yield from _faults(
        page,
        {
            "they are removed": (_says(page, sentence), removed),
            "they have a table": (page.find("//*[@id='my-table']"), seated and not removed),
        },
    )
    if page.find("//*[@id='checked-in']"):
        will_be_seated = entry and entry.status == Entry.Status.PRESENT and not night.is_over
        yield from _faults(page, {"they are in": (True, will_be_seated)})


@of_every_step
def a_table_tells_a_removed_player_so(walk, step):
    user = walk.village.users.get(step.person)
    if not ((page := _page(step, "table")) and user):
        return
    own = Placing.objects.filter(match=page.named["match_id"], entry__user=user)
    if placing := own.filter(match__status=Match.Status.PLAYING).first():
        removed = placing.entry.status == Entry.Status.REMOVED
        said = _says(page, "You were removed.")
        yield from _faults(page, {"they are removed": (said, removed)})
