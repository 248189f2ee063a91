"""Inflicting one fault, and mending it. Signals go only to the site's own processes."""

import asyncio
import signal
import socket
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import redis

from benchmarks.rig import Service, Site

from . import site_clock
from .database import Database
from .hall import Hall
from .mischief import Trick
from .plan import REWIND, Blow, Fault, Harm
from .player import RESERVE_SECONDS
from .waiting import until

_DOWN_SECONDS = (0.0, 2.0)  # before it is started again
_FROZEN_SECONDS = (2.0, 7.0)
_TRICK_SECONDS = 3
_LOST_SECONDS = 2
_SET_BACK_SECONDS = 60
_START_SECONDS = 90
_CELERY = ("worker", "beat")


@dataclass
class Strike:
    fault: Fault
    at: float
    messages: int = 0  # that a trick affected, or matches that were taken back
    in_held_settlement: bool = False

    @property
    def landed(self) -> bool:
        return self.messages > 0 or (isinstance(self.fault, Blow) and self.fault != REWIND)


class Saboteur:
    def __init__(self, site: Site, database: Database, hall: Hall, rng: Random) -> None:
        self._site, self._database, self._hall, self._rng = site, database, hall, rng
        self._mischief = hall.company.mischief
        self.exits = Counter[str]()  # that no fault asked for

    def strike(self, fault: Fault) -> tuple[Strike, asyncio.Task[None]]:
        """The harm is done when this returns, and mended when the task ends."""
        strike = Strike(fault, time.time())
        if isinstance(fault, Trick):
            self._mischief.active.add(fault)
            mending = self._end_trick(strike, fault, self._mischief.played[fault])
            return strike, asyncio.create_task(mending)

        if fault.harm is Harm.REWIND:
            return strike, asyncio.create_task(self._take_back(strike))
        if fault.harm is Harm.SET_BACK:  # for good
            site_clock.set_back(Path(self._site.settings[site_clock.SETTING]), _SET_BACK_SECONDS)
            return strike, asyncio.create_task(asyncio.sleep(0))

        services = [self._site.services[name] for name in fault.services]
        seconds = self._length(fault.harm)
        for service in services:
            self._harm(service, fault.harm)
        return strike, asyncio.create_task(self._mend(services, fault.harm, seconds))

    def _length(self, harm: Harm) -> float:
        if harm is Harm.OUTLAST:
            return (self._hall.least_time_left or RESERVE_SECONDS) + 1
        if harm is Harm.WIPE:
            return 0
        return self._rng.uniform(*(_FROZEN_SECONDS if harm is Harm.FREEZE else _DOWN_SECONDS))

    def _harm(self, service: Service, harm: Harm) -> None:
        match harm:
            case Harm.KILL | Harm.OUTLAST:
                self._hall.listening.discard(service)
                service.kill()
            case Harm.RESTART:
                service.send_signal(signal.SIGINT)  # as `pg_ctl restart` and Docker do
            case Harm.FREEZE:
                service.send_signal(signal.SIGSTOP)
            case Harm.WIPE:
                url = self._site.settings["REDIS_URL"]
                with redis.Redis.from_url(url, socket_timeout=10) as client:
                    client.flushall()

    async def _mend(self, services: list[Service], harm: Harm, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if harm is Harm.FREEZE:
            for service in services:
                service.send_signal(signal.SIGCONT)
        elif harm is not Harm.WIPE:
            await asyncio.gather(*map(self._revive, services))

    async def restart_the_dead(self) -> None:
        """Any that exited unasked, as Compose would. Then wait for the worker and beat to work."""
        for service in self._site.services.values():
            if not service.running:
                self.exits[service.name] += 1
                await self._revive(service)
        for name in _CELERY:
            await self._keep_starting(self._site.services[name], self._site.services[name].ready)

    async def _revive(self, service: Service) -> None:
        if not await until(lambda: not service.running, _START_SECONDS):
            raise RuntimeError(f"{service.name} did not stop.")
        service.start()
        if service in self._site.webs:
            # Not its own word that it is ready, which would stop the clock while it finds its feet.
            await self._keep_starting(service, partial(_listens, service))
            self._hall.listening.add(service)
        elif service.name not in _CELERY:  # no client should have to wait for those
            await self._keep_starting(service, service.ready)

    async def _keep_starting(self, service: Service, is_up: Callable[[], bool]) -> None:
        give_up = time.monotonic() + _START_SECONDS
        while not await asyncio.to_thread(is_up):
            if time.monotonic() > give_up:
                raise RuntimeError(f"{service.name} did not start: see {service.log}.")
            if not service.running:  # a web server exits if it cannot reach the database
                self.exits[service.name] += 1
                service.start()
            await asyncio.sleep(0.05)

    async def _take_back(self, strike: Strike) -> None:
        """Half the live tables lose moves, and the rest go on being held to every one."""
        live = self._hall.matches(lambda style: "turn_hours" not in style.options)
        chosen = self._rng.sample(live, len(live) // 2)
        lost = await self._database.take_back(chosen, _LOST_SECONDS)
        strike.messages = len(lost)
        for sitting in self._hall.sittings:
            if sitting.table.id in lost:
                sitting.losses.append((strike.at, time.time()))

    async def _end_trick(self, strike: Strike, trick: Trick, before: int) -> None:
        await asyncio.sleep(_TRICK_SECONDS)
        self._mischief.active.discard(trick)
        strike.messages = self._mischief.played[trick] - before


def _listens(service: Service) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((service.host, service.port)) == 0
