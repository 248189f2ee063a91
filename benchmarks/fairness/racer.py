"""A player at a real browser, who presses Guar! a set time after seeing the card."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.rig import Player
from tests.browser import engines
from tests.live_site import eventually

from .heats import Times

PHONE = (390, 844)
STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text()
_GIVE_UP = "new Promise((_, fail) => setTimeout(fail, 30_000, Error('The page stood still.')))"


class ChromiumWindow:
    """As much of `tests.browser.windows.Window` as a racer needs, by Playwright."""

    def __init__(self, browser: Any) -> None:
        self.version, self._page = browser.version, browser.new_page()

    def resize(self, width: int, height: int) -> None:
        self._page.set_viewport_size({"width": width, "height": height})

    def log_in(self, url: str, cookie: str) -> None:
        name, value = cookie.split("=")
        self._page.context.add_cookies([{"name": name, "value": value, "url": url}])

    def go(self, url: str) -> None:
        self._page.goto(url)

    def run(self, function: str) -> Any:
        # Playwright would wait for a promise for ever, where WebDriver gives up.
        return self._page.evaluate(f"() => Promise.race([({function})(), {_GIVE_UP}])")

    def point_at(self, selector: str) -> None:
        self._page.hover(selector, force=True)

    def click(self) -> None:
        self._page.mouse.down()
        self._page.mouse.up()


@contextmanager
def chromium() -> Iterator[ChromiumWindow]:
    with sync_playwright() as playwright:
        path = engines.find_chromium(playwright)
        with playwright.chromium.launch(executable_path=path, args=engines.QUIET_CHROMIUM) as own:
            yield ChromiumWindow(own)


ENGINES = {"chromium": chromium} | engines.BY_WEBDRIVER


class Racer:
    """Its methods block, so each is run by `do`, in this browser's own thread."""

    def __init__(self, thread: ThreadPoolExecutor) -> None:
        self._thread = thread
        self.window: Any = None

    async def do(self, work: Callable[..., Any], *arguments: object) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    def sit(self, url: str, player: Player, match_id: str) -> None:
        self.window.resize(*PHONE)
        self.window.log_in(url, player.cookie)
        self.window.go(f"{url}/tables/{match_id}/")
        eventually(lambda: self.window.run("() => !!document.querySelector('[data-live]')"))
        self.window.run(STOPWATCH)
        self.window.point_at("#main")

    def get_set(self, sequence: int) -> None:
        """Once the page has caught up with that event."""
        self.window.run(f"() => stopwatch.reset({sequence})")

    def race(self, reaction_ms: float) -> Times:
        if painted := self.window.run("() => stopwatch.painted"):
            time.sleep(max((painted + reaction_ms) / 1000 - time.time(), 0))
            self.window.click()
        return Times(**self.window.run("() => stopwatch.result()"))


@asynccontextmanager
async def racer_in(engine: str, cores: Collection[int]) -> AsyncIterator[Racer]:
    """Its browser keeps to `cores`, since two players' phones would not slow each other."""
    with ThreadPoolExecutor(1, initializer=os.sched_setaffinity, initargs=(0, cores)) as thread:
        racer, running = Racer(thread), ExitStack()
        try:
            racer.window = await racer.do(running.enter_context, ENGINES[engine]())
            yield racer
        finally:
            await racer.do(running.close)
