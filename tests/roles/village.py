"""Three tables, and one person in each role that someone can have towards them."""

from datetime import timedelta
from http.cookies import SimpleCookie

from django.contrib.auth.models import Group
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver

from accounts.models import Block, Friendship, User
from games import clock
from games.history import sharing
from games.models import (
    Admission,
    AuditEntry,
    BigScreen,
    Bulletin,
    ChatMessage,
    Club,
    DailyTry,
    Entry,
    Holiday,
    Match,
    Member,
    Placing,
    PodiumLink,
    Report,
    Rush,
    SavedHouse,
    Season,
    Seat,
    Series,
    Share,
    Takeover,
    Token,
    Webhook,
)
from games.people import chat, online, tokens
from games.rates import counting
from games.rooms import invitations, one_press
from games.solo import daily, rush
from games.tournaments import by_name, entering, organising, running
from tests.clubs.founding import founded
from tests.clubs.nights import planned
from tests.history.played import played_table
from tests.positions import JUNK
from tests.seasons.ranks import finished, season_of
from tests.solo.alone import set_puzzles
from tests.tables import guest, open_table, sanction, table_with, user
from tests.tournaments.evenings import announced

NAMES = {
    "visitor": None,
    "stranger": "Eli",
    "spectator": "Dee",
    "player": "Bo",
    "host": "Ada",
    "blocked": "Flo",
    "suspended": "Cy",
    "moderator": "Gus",
    "guest": "Pip",
}
ROLES = tuple(NAMES)
TYPED = 900  # the id of a member who was entered by name, and of a request for their record
WITH_TOKENS = {role: name for role, name in NAMES.items() if role != "guest"}  # a guest makes none


class Village:
    """The spectator, the guest and the blocked were all let in, before the host's block."""

    def __init__(self, visibility):
        self.room = open_table(3, 1, seat_count=6, visibility=visibility, code="ABC234")
        self.playing = table_with(*JUNK[:3], visibility=visibility, claims="sealed").match
        self.over = played_table(visibility=visibility).match
        self.host, self.suspended, self.outsider = user("Ada"), user("Cy"), user("Hal")
        tokens.issue(self.host, "The host’s", "read")
        self.token = self.host.tokens.get()
        self.house = self.host.houses.create(name="Ours", options={})
        set_puzzles(1)
        self.puzzle, self.rush = daily.begin(self.host).puzzle, rush.begin(self.host)
        self.night = announced(0, starts_at=clock.now() + timedelta(minutes=5), weekly=True)
        entering.enter(self.night.id, user(NAMES["player"]))
        self.cards = announced(0, real_table_count=1)
        seated = [user(NAMES["player"]), guest(NAMES["guest"])]
        for each in seated:
            entering.enter(self.cards.id, each, in_person=True)
        by_name.add(self.cards.id, ["Yan", "Zoe"])
        organising.start_round(self.cards.id, 1), running.run(self.cards.id)
        self.real_table = self.cards.rounds.get().real_tables.get()
        self.screen = self.host.big_screens.create(tournament=self.night)
        self.line = chat.say(self.playing, self.host, "Hello")
        online.mark(guest(NAMES["guest"]))
        members = (NAMES[role] for role in ("player", "suspended", "guest"))
        self.club = founded(*members, code="CUB234")
        self.member = self.club.members.get(user__username=NAMES["player"])
        self.season, self.champion = season_of(self.club), self.club.members.get(role="owner")
        finished(self.club, 1, NAMES["host"], NAMES["player"])
        typed = self.club.members.create(pk=TYPED, typed_name="Uma", status=Member.Status.IN)
        typed.takeovers.create(pk=TYPED, user=self.outsider)
        self.podium = self.club.podium_links.create(season=self.season)
        Webhook.objects.create(club=self.club, sealed="no address", due_at=clock.now())
        self.club_night = planned(self.club, starts_at=clock.now() + timedelta(days=9))
        self.club_table = one_press.with_friends(user(NAMES["player"]), self.club)
        self.link = sharing.share(self.over, user(NAMES["player"]))
        for match in (self.room, self.playing, self.over):
            for role in ("spectator", "blocked", "guest"):
                invitations.admit(match, user(NAMES[role]))
        invitations.invite(self.room.id, self.host, NAMES["spectator"])
        Block.objects.create(blocker=self.host, blocked=user(NAMES["blocked"]))
        Friendship.objects.create(asker=self.host, asked=user(NAMES["player"]))
        self.sanction = sanction(NAMES["suspended"], "suspension")
        user(NAMES["moderator"], is_staff=True).groups.add(Group.objects.get(name="Moderators"))

        self._cookies = {}
        for role, name in NAMES.items():
            client = Client()
            if name:
                client.force_login(user(name))
            if role == "guest":
                client.get("/rules/")  # which gives the browser its key
            self._cookies[role] = {key: cookie.value for key, cookie in client.cookies.items()}
        self._client = Client()  # one, as each loads the middleware
        self.remember()

    def remember(self):
        self._stored = _stored()

    def outcomes(self, path, data=None):
        """A letter for each role, from a GET or, with `data`, a POST. Each is then undone."""
        return " ".join(self._outcome(role, path, data) for role in ROLES)

    def _outcome(self, role, path, data):
        client = self._client
        client.cookies = SimpleCookie(self._cookies[role])
        cache.clear()
        counting.limiter().storage.reset()
        with transaction.atomic():
            response = client.get(path) if data is None else client.post(path, data)
            changed = data is not None and _stored() != self._stored
            transaction.set_rollback(True)
        if changed:
            return "C"
        if response.status_code in (302, 307):
            doors = {"/accounts/login/": "L", "/admin/login/": "L", "/standing/": "B"}
            doors["/accounts/keep/"] = "R"
            return doors.get(response.url.partition("?")[0], "-")
        shown = "S" if data is None else "-"
        return {200: shown, 204: shown, 403: "F", 404: "N", 426: "-"}[response.status_code]


def _stored():
    """In plain SQL, since it is read after each of thousands of requests."""
    models = (
        Match,
        Seat,
        Admission,
        ChatMessage,
        Report,
        AuditEntry,
        Block,
        Friendship,
        Holiday,
        Share,
        DailyTry,
        Rush,
        SavedHouse,
        BigScreen,
        Series,
        Entry,
        Placing,
        Club,
        Webhook,
        Bulletin,
        PodiumLink,
        Member,
        Season,
        Takeover,
        User,
    )
    reads = [f"* FROM {each._meta.db_table} ORDER BY 1" for each in (*models, Token)]
    reads.append("paused_until, real_table_count FROM games_tournament ORDER BY id")
    with connection.cursor() as cursor:
        return [cursor.execute(f"SELECT {each}").fetchall() for each in reads]


def route_names(resolver=None, prefix=""):
    """A route with no name goes by its pattern."""
    for route in (resolver or get_resolver()).url_patterns:
        if hasattr(route, "url_patterns"):
            yield from route_names(route, f"{route.namespace}:" if route.namespace else prefix)
        else:
            yield prefix + (route.name or str(route.pattern))
