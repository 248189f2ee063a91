"""The lobby and waiting rooms: redrawn from the database whenever they change."""

from typing import Any

from django.urls import reverse

from games.background import in_thread, in_turn
from games.matches import announce
from games.models import Match
from games.screens import lobby as screens

from .base import PageConsumer


class RedrawnConsumer(PageConsumer):
    _shown = ""

    async def page_changed(self, message: dict[str, Any]) -> None:
        await self.check()

    async def show(self, html: str) -> None:
        if html != self._shown:
            self._shown = html
            await self.send(html)


class LobbyConsumer(RedrawnConsumer):
    async def open(self) -> None:
        await self.listen_to(announce.LOBBY)
        await self.check()

    async def check(self) -> None:
        async with self.drawing:
            # In turn, so that a crowded lobby takes one thread and leaves the rest for moves.
            await self.show(await in_turn(announce.LOBBY, lambda: str(screens.lobby(self.user))))


class RoomConsumer(RedrawnConsumer):
    async def open(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Checked first, since a group's name may not be just any text.
        if await in_thread(self._match):
            await self.listen_to(announce.room_group(self.match_id))
        await self.check()

    async def check(self) -> None:
        async with self.drawing:
            match = await in_thread(self._match)
            if match is None:
                await self.tell(go=reverse("lobby"))
            elif match.status != Match.Status.WAITING:
                await self.tell(go=reverse("table", args=[match.id]))
            else:
                await self.show(str(screens.room(match, self.user)))

    def _match(self) -> Match | None:
        return Match.objects.visible_to(self.user).listed().filter(pk=self.match_id).first()
