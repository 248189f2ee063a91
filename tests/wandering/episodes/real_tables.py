"""People are added by name, real tables send in their results, and the Wi-Fi fails."""

from games.models import RealTable, Tournament

from ..habits import PLAYERS, WELCOME, everybody, follow, from_the_lobby, press_anything, somebody
from .registry import episode
from .tables import ONE_GAME

LISTS = (
    "1. Yan ✅\n2. <b>Zoë</b>\n3. yan",
    "Name\tPaid\n민수\tyes\n=1+1 Jo\tno",
    "Yan, Zoe, Admin",
)
IN_THE_PAGE = "ancestor::main"


@episode(weight=2)
def night_with_real_cards(walk):
    if not (organiser := somebody(walk, *PLAYERS)):
        return
    choose = walk.dice.choice
    options = ONE_GAME | {"round_count": "2", "real_table_count": choose(("0", "0", "100"))}
    options |= {"table_size": "3", "has_final": choose(([], ["on"]))}
    from_the_lobby(walk, organiser, "GET new_tournament", "POST new_tournament", chosen=options)
    if organiser.page.route != "tournament":
        return
    night = Tournament.objects.get(pk=organiser.page.named["tournament_id"])
    for person in everybody(walk, *WELCOME, but=[organiser])[:4]:
        walk.open(person, night.get_absolute_url())
        follow(walk, person, "POST enter_tournament", chosen={})
    pasted = {"names": choose(LISTS)}
    if follow(
        walk, organiser, "GET organise", "GET add_by_name", "POST add_by_name", chosen=pasted
    ):
        walk.press(organiser, organiser.page.offering("POST add_by_name")[0], chosen={})
    for person in everybody(walk, *WELCOME, but=[organiser])[:2]:
        walk.open(person, night.get_absolute_url())
        answer = f"self::*[@id='{choose(('here', 'remote'))}']"
        follow(walk, person, "POST enter_tournament", where=answer)
    follow(walk, organiser, "POST organise", where="self::*[@id='vouch']")
    walk.open(organiser, night.get_absolute_url())
    if not follow(walk, organiser, "POST organise", where="self::*[@id='start']"):
        return
    walk.wait(seconds=2)
    follow(walk, organiser, "GET organise", "GET real_cards")
    follow(walk, organiser, "POST real_cards", where="self::*[@value='turn']", chosen={})
    for table in RealTable.objects.filter(round__tournament=night).order_by("number"):
        _send_in(walk, table, organiser)
    walk.wait(minutes=3)
    walk.open(organiser, night.get_absolute_url())
    if follow(walk, organiser, "GET organise", "GET real_cards"):
        press_anything(walk, organiser, where=f"self::button[{IN_THE_PAGE}]")
    walk.wait(**choose(({"minutes": 1}, {"hours": 2})))


def _send_in(walk, table, organiser):
    """Its players give any order, so they mostly disagree."""
    address = table.round.tournament.get_absolute_url()
    seated = set(table.placings.values_list("entry__user", flat=True))
    for person in [each for each, user in walk.village.users.items() if user.pk in seated][:2]:
        walk.open(person, address)
        follow(walk, person, "GET real_table", where="self::*[@id='my-result']")
        follow(walk, person, "POST real_table", chosen={})
    walk.open(organiser, address)
    if follow(walk, organiser, "GET organise", "GET real_table"):
        follow(walk, organiser, "POST real_table", chosen={})
