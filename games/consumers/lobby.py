"""The lobby and waiting rooms: redrawn from the database whenever they change."""

from django.http import QueryDict
from django.urls import reverse

from games.background import in_thread, in_turn
from games.forms.lobby import FilterForm
from games.matches import announce, attendance
from games.models import Match
from games.screens.fragments import rendered
from games.screens.lobby import lobby
from games.screens.room import room

from .base import PageConsumer


class LobbyConsumer(PageConsumer):
    async def open(self) -> None:
        self.filters = FilterForm(QueryDict(self.scope["query_string"])).wanted()
        await self.listen_to(announce.LOBBY)
        await self.check()

    async def check(self) -> None:
        # In turn, so that a crowded lobby takes one thread and leaves the rest for moves.
        await self.show(await in_turn(announce.LOBBY, self._render))

    def _render(self) -> dict[str, str]:
        return rendered(lobby(self.user, self.filters))


class RoomConsumer(PageConsumer):
    async def open(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Checked first, since a group's name may not be just any text.
        if await in_thread(self._match):
            await self.listen_to(announce.room_group(self.match_id))
        await self.check()

    async def check(self) -> None:
        await in_thread(attendance.attend, self.match_id, self.user)
        await self.review()

    async def review(self) -> None:
        match = await in_thread(self._match)
        if match is None:
            await self.tell(go=reverse("gone", args=[self.match_id]))
        elif match.status != Match.Status.WAITING:
            await self.tell(go=reverse("table", args=[match.id]))
        else:
            await self.show(await in_thread(lambda: rendered(room(match, self.user))))

    def _match(self) -> Match | None:
        return Match.objects.visible_to(self.user).listed().filter(pk=self.match_id).first()
