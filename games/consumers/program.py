"""A table as JSON, from its waiting room on, for a program with a token."""

import json
from enum import StrEnum

from games.api.errors import reason
from games.api.schemas.play import Change
from games.api.schemas.tables import Table
from games.background import Message, in_thread
from games.engine import Refusal, Refused
from games.matches import announce
from games.matches.refusals import RoomRefusal
from games.matches.updates import Update
from games.models import Match
from games.people import tokens
from games.people.tokens import TokenRefusal
from games.rates import Rate
from games.rooms import attendance

from .following import FollowingConsumer
from .logins import Closed


class ProgramConsumer(FollowingConsumer):
    kind = "program"
    draws_a_page = False
    _following = False
    _why_not_play: StrEnum | None = Refusal.NOT_STARTED

    async def check_in(self) -> None:
        header = dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1")
        try:
            self.token = await in_thread(tokens.identify, header)
        except Refused as refused:
            barred = refused.code is TokenRefusal.BARRED
            await self._end(refused.code, Closed.BARRED if barred else Closed.LOGGED_OUT)
        else:
            self.user = self.token.user

    async def open(self) -> None:
        if not await in_thread(Rate.API.spend, self.user.pk):
            await self._end(RoomRefusal.TOO_OFTEN, Closed.FLOODING)
            return
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Checked first, since a group's name may not be just any text.
        if await in_thread(self._match):
            self.listen_to(announce.room_group(self.match_id))
        await self.check()

    async def check_due(self, message: Message) -> None:
        self.check_in_and(self.check)

    async def check(self) -> None:
        if self._following:
            return
        if self.token.plays:
            await in_thread(attendance.attend, self.match_id, self.user)
        await self.review()

    async def review(self) -> None:
        match = await in_thread(self._match)
        if match is None:
            await self._end(RoomRefusal.TABLE_GONE, Closed.NOT_FOUND)
            return
        table = Table.of(match, self.user).model_dump(mode="json")
        await self.show({"table": json.dumps({"table": table})})
        if match.status != Match.Status.WAITING and not self._following:
            self._following = True
            self._why_not_play = tokens.why_not_play(self.token, match)
            seat = None if self._why_not_play else match.seat_of(self.user)
            self.looking = True  # a program never looks away
            await self.follow(tokens.viewpoint(self.token, match), seat)

    async def chat_changed(self, message: Message) -> None:
        """Programs are not sent chat."""

    def require_player(self) -> None:
        if self._why_not_play:
            raise Refused(self._why_not_play)

    async def draw_whole(self, update: Update) -> None:
        await self.say(Change.of(update).model_dump_json())

    draw_changes = draw_whole

    async def refuse(self, code: StrEnum, order_id: str | None = None) -> None:
        await self.tell(refused=code, id=order_id, text=reason(code))

    async def _end(self, why: StrEnum, code: Closed) -> None:
        await self.refuse(why)
        await self.shut(code)

    def _match(self) -> Match | None:
        return Match.objects.find(self.match_id, self.user)
