"""A club over its life: founding, joining, nights, seasons, records and those who run it."""

from django.urls import reverse

from games.models import Club, RealTable, Tournament

from ..habits import PLAYERS, WELCOME, everybody, follow, from_the_lobby, press_anything, somebody
from .registry import episode
from .staff import act_on_a_list
from .tables import ONE_GAME

SECRET = "Back room"  # It starts a club's own words, so that an invariant can know them anywhere.
IN_THE_PAGE = "ancestor::main"


def _latest(walk):
    """The newest club, those who run it, and its other members."""
    club = Club.objects.order_by("created_at").last()
    ties = {each.user_id: each for each in club.members.current()} if club else {}
    users = walk.village.users
    people = [
        each for each in everybody(walk, *WELCOME) if each in users and users[each].pk in ties
    ]
    running = [each for each in people if ties[users[each].pk].runs]
    return club, running, [each for each in people if each not in running]


@episode(weight=1)
def found_a_club(walk):
    if not (owner := somebody(walk, *PLAYERS)):
        return
    chosen = {"name": "Goblins", "about": f"{SECRET} {len(walk.story)}."}
    chosen["joining"] = walk.dice.choice(("code", "code", "request", "open"))
    from_the_lobby(walk, owner, "GET together")
    follow(walk, owner, "GET clubs")
    if not follow(walk, owner, "GET new_club", "POST new_club", chosen=chosen):
        return
    club = Club.objects.order_by("created_at").last()
    follow(walk, owner, "GET new_season", "POST new_season", chosen={"best": "2"})
    for person in [somebody(walk, "visitor", "guest"), *everybody(walk, *PLAYERS, but=[owner])[:2]]:
        if person:
            walk.open(person, club.door_path)
            follow(walk, person, "POST club_door", chosen={})
    walk.open(owner, club.get_absolute_url())
    while follow(walk, owner, "POST club_member", where="self::*[@value='approve']"):
        pass
    _hold_a_night(walk)


@episode(weight=1)
def club_night(walk):
    """Afterwards a stranger, who has been sent its links, tries them."""
    night = _hold_a_night(walk)
    club, running, members = _latest(walk)
    if night and (stranger := somebody(walk, *WELCOME, but=running + members)):
        for each in (night, *club.seasons.all()[:1], club):
            walk.open(stranger, each.get_absolute_url())
        press_anything(walk, stranger, where=IN_THE_PAGE)


def _hold_a_night(walk):
    """With real cards, which give it a result in a few steps."""
    club, running, members = _latest(walk)
    if not running:
        return None
    organiser = running[0]
    options = ONE_GAME | {"round_count": "1", "has_final": [], "real_table_count": "100"}
    options |= {"visibility": walk.dice.choice(("members", "members", "private"))}
    options |= {"starts_at": "", "weekly": [], "table_size": "4"}
    walk.open(organiser, club.get_absolute_url())
    follow(walk, organiser, "GET plan_night", "POST plan_night", chosen=options)
    if organiser.page.route != "tournament":
        return None
    night = Tournament.objects.get(pk=organiser.page.named["tournament_id"])
    for person in members[:2]:
        walk.open(person, club.door_path)
        follow(walk, person, "POST enter_tournament", chosen={})
    names = {"names": "\n".join(walk.dice.sample(("Yan", "Ian", "Zoë", "민수", "Uma"), 4))}
    if follow(walk, organiser, "GET organise", "GET add_by_name", "POST add_by_name", chosen=names):
        follow(walk, organiser, "POST add_by_name", chosen={})
    walk.open(organiser, night.get_absolute_url())
    follow(walk, organiser, "POST organise", where="self::*[@id='start']")
    for table in RealTable.objects.filter(round__tournament=night).order_by("number"):
        walk.open(organiser, reverse("real_table", args=[night.id, table.id]))
        follow(walk, organiser, "POST real_table", where="self::*[@id='send-order']", chosen={})
    walk.wait(seconds=40)
    return night


@episode(weight=1)
def take_over_a_record(walk):
    """Two may ask for the same one. Then an organiser puts a typed name right."""
    club, running, members = _latest(walk)
    if not running:
        return
    for person in members[:2]:
        walk.open(person, club.get_absolute_url())
        follow(walk, person, "GET club_records", "POST club_records", chosen={})
    walk.open(organiser := running[0], club.get_absolute_url())
    if follow(walk, organiser, "GET club_records"):
        follow(walk, organiser, "POST club_records", where="self::*[@name='approve']")
        if follow(walk, organiser, "GET club_records", where="self::*[starts-with(@href, '?')]"):
            press_anything(walk, organiser, where=f"self::button[{IN_THE_PAGE}]")


@episode(weight=1)
def life_in_a_club(walk):
    """An organiser deals with a member, a member looks round, and a moderator may step in."""
    club, running, members = _latest(walk)
    for person in running[:1]:
        walk.open(person, club.get_absolute_url())
        if follow(walk, person, "GET club_members", "GET club_member"):
            press_anything(walk, person, where=f"self::button[{IN_THE_PAGE}]")
    for person in members[:1]:
        walk.open(person, club.get_absolute_url())
        follow(walk, person, "GET season", "GET season_member")
        walk.open(person, club.get_absolute_url())
        for _ in range(3):
            press_anything(walk, person, where=IN_THE_PAGE)
    if club and walk.dice.random() < 0.5:
        act_on_a_list(walk, ("games_club", "games_member", "games_season"))
