"""A site with something on every page, for the tests that go through them all."""

from datetime import timedelta

from accounts.models import Block, Friendship
from games.engine import HOUSES
from games.engine import commands as c
from games.history import sharing
from games.matches.settlement import settle
from games.models import Tournament, Webhook
from games.people import chat, online, tokens
from games.rooms import houses, invitations, one_press, waiting
from games.solo import questions
from games.tournaments import by_name, correcting, entering, organising, running
from tests.clubs.founding import founded
from tests.clubs.nights import planned
from tests.history.played import played_table
from tests.people.company import befriend
from tests.positions import JUNK, NEARLY
from tests.ratings.results import played
from tests.seasons.ranks import finished, season_of
from tests.solo.alone import rushed, set_puzzles, solve
from tests.tables import open_table, start_table, table_with, user
from tests.tournaments.evenings import in_play, win

ORDINARY = (
    "Alejandra",
    "Maximilian",
    "김민준",
    "Bo",
    "Guadalupe",
    "Christophe",
    "하늘바라기",
    "Hal",
)


def busy_pages(names):
    """Fill the first player's pages. The addresses for them, and those for a visitor."""
    me, friend, asker, asked, blocked, host = map(user, (*names[:4], *names[6:]))
    played(*names[:2]), played(*names[1::-1]), played(*names[:3])
    hands = (NEARLY, *JUNK[1:3])
    options = {"victory": "lowest_score", "victory_figure": 1, "rated": True}
    over = table_with(*hands, top="B6", names=names, **options)
    settle(over.play(2, c.Resign()).play(0, c.Draw(), c.Declare()).id)
    faultless = start_table(names=names).play(1, c.Resign())
    charted = played_table(8, names=names, victory="lowest_score", victory_figure=2)
    start_table(3, 1, names=names, turn_hours=24)
    start_table(2, 2, names=names[1:])
    room = open_table(3, 2, names=names, seat_count=8, title=names[0], rated=True)
    waiting.change_bot(room.id, me, 3, 3), waiting.change_bot(room.id, me, 4, 3)
    waiting.mark_ready(room.id, friend, True)
    invitations.invite(room.id, me, names[3])
    line = chat.say(room, friend, "Hello")
    other = open_table(1, 1, names=names[7:], seat_count=4)
    invitations.invite(other.id, host, names[0])
    for name in (names[1], names[7]):
        befriend(names[0], name)
        online.mark(user(name))
    Friendship.objects.create(asker=asker, asked=me)
    Friendship.objects.create(asker=me, asked=asked)
    Block.objects.create(blocker=me, blocked=blocked)
    tokens.issue(me, names[0], "read")
    houses.save(me, names[0], HOUSES["mayhem"])
    set_puzzles()
    for name in names[:2]:
        solve(name), rushed(name, questions.COUNT)
    night = organising.create(me, Tournament(title=names[0], options={"victory_figure": 1}))
    for name in names:
        entering.enter(night.id, user(name))
    organising.start_round(night.id, 1), running.run(night.id)
    for table in in_play(night):
        win(table)
    first = Tournament(title=names[0], options={}, starts_at=night.created_at + timedelta(days=1))
    organising.create(me, first, weekly=True)
    correcting.correct(table.id, [1] * table.match.seat_count, me, "W" * 200)
    cards = Tournament(title=names[0], options={"seat_count": 8}, real_table_count=1)
    by_name.add(organising.create(me, cards).id, [f"{name} {name[:9]}" for name in names[:8]])
    organising.start_round(cards.id, 1), running.run(cards.id)
    real = cards.rounds.get().real_tables.get()
    own = [
        *(f"/tournaments/{night.id}/{path}/" for path in ("names", "real")),
        *(f"/tournaments/{cards.id}/real/{real.id}/", f"/scorepad/{cards.id}/{real.id}/"),
        *season_pages(names),
        f"/tournaments/{first.id}/edit/",
        *(f"/tournaments/{night.id}/results/{path}" for path in ("", f"{table.id}/")),
        *("/tournaments/", f"/tournaments/{first.id}/weeks/"),
        *(f"/tournaments/{path}/" for path in ("new", night.id, f"{night.id}/organise")),
        *("/solo/", "/daily/", "/daily/past/", "/rush/", "/campaign/"),
        *("/", "/rules/", "/learn/", "/tables/new/", "/inbox/", "/friends/"),
        *(f"/tables/{path}/" for path in (room.id, f"{room.id}/options", other.id)),
        *("/matches/", f"/matches/{over.id}/", f"/matches/{over.id}/deals/1/", "/leaderboard/"),
        *(f"/matches/{charted.id}/", f"/matches/{faultless.id}/retry/"),
        *(f"/players/{player.pk}/" for player in (me, friend, asker, blocked)),
        *(f"/players/{friend.pk}/{page}/" for page in ("matches", "report")),
        *(f"/chat/{line.pk}/report/", "/standing/", "/notifications/"),
        *(f"/accounts/{page}/" for page in ("settings", "email", "password", "tokens")),
        *(f"/accounts/{page}/" for page in ("data", "delete", "logout")),
        *("/together/", "/me/"),
    ]
    entrance = (f"/accounts/{page}/" for page in ("login", "signup", "password/reset"))
    shared = sharing.share(charted.match, me).get_absolute_url()
    casual = open_table(2, names=names[4:], seat_count=4, title=names[0])
    invitations_to = (f"/join/{each.code}/" for each in (room, casual))
    return own, [
        "/",
        *invitations_to,
        *entrance,
        "/join/CUB234/",
        shared,
        night.get_absolute_url(),
        "/scorepad/",
        "/privacy/",
        "/terms/",
    ]


def season_pages(names):
    club = founded(*names[1:], owner=names[0], name=names[0], about=" ".join(names), code="CUB234")
    for week in range(5):
        finished(club, 7 * week + 1, *names[week:], *names[: week // 2])
    season_of(club, 60, -20, name=names[1])
    season = season_of(club, 19, 5, name=names[0], best=2).get_absolute_url()
    own = club.members.get(user__username=names[0])
    asker = club.members.get(user__username=names[2])
    club.members.filter(pk=asker.pk).update(status="left", asked_at=club.created_at)
    founded(owner=names[1], name=names[1], about=" ".join(names), joining="open")
    Webhook.objects.create(club=club, host="discord.com", language="en", due_at=club.created_at)
    podium = club.podium_links.create(season=club.seasons.first()).get_absolute_url()
    typed = [club.members.create(typed_name=f"{name} {name}"[:40]) for name in names[:2]]
    typed[0].takeovers.create(user=user(names[1]))
    soon = club.created_at + timedelta(days=2)
    planned(club, *names[3:], starts_at=soon, weekly=True, title=names[1])
    one_press.with_friends(user(names[1]), club)
    parts = (
        "",
        "nights/",
        "poster/",
        "settings/",
        "webhook/",
        "share/",
        "members/",
        f"members/{own.pk + 1}/",
    )
    parts = [*parts, "records/", f"records/?name={typed[1].pk}"]
    pages = ["/clubs/", "/clubs/new/", *(club.get_absolute_url() + part for part in parts)]
    return [*pages, podium, season, f"{season}members/{own.pk}/", f"{season}edit/"]


def unfolded(player, path):
    assert player.page.goto(path).ok
    player["details:not([hx-get])"].evaluate_all("all => all.forEach(each => each.open = true)")
    return player.page
