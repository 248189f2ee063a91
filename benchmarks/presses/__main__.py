import argparse
import asyncio
import hashlib
import sys
from pathlib import Path
from typing import Any, NamedTuple

from playwright.async_api import Browser, async_playwright

from benchmarks import figures
from benchmarks.rig import Site, embedded_site
from tests.browser.engines import QUIET_CHROMIUM, find_chromium

from .player import Player, Tally

BOTS = 3
PHONE: Any = {"width": 390, "height": 664}


class Setup(NamedTuple):
    preferences: dict[str, object]  # the account's
    flicks: bool


_AUTOMATIC = {"auto_draw": True, "auto_pass": True}
SETUPS = {
    "taps": Setup({}, flicks=False),
    "normal": Setup({**_AUTOMATIC}, flicks=True),
    "quick": Setup({**_AUTOMATIC, "bot_speed": "quick"}, flicks=True),
}


def main() -> int:
    options = _options()
    with embedded_site() as site:
        found = asyncio.run(_measure(site, options))
    figures.write(options.json, {"games": options.games, **found}, {})
    rows = [(name, *(f"{value:.2f}" for value in own.values())) for name, own in found.items()]
    heading = ("Setup", "Presses a turn", "Waiting a turn, s", "Share waiting", "A game, s")
    figures.print_table([heading, *rows])
    return 0


async def _measure(site: Site, options: argparse.Namespace) -> dict[str, dict[str, float]]:
    async with async_playwright() as playwright:
        path = find_chromium(playwright)
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        room, found = asyncio.Semaphore(options.tables), {}
        for name in options.setups:
            print(f"{options.games} games: {name}...", flush=True)
            games = (_game(site, browser, room, SETUPS[name], n) for n in range(options.games))
            found[name] = _summed(await asyncio.gather(*games))
        return found


async def _game(
    site: Site, browser: Browser, room: asyncio.Semaphore, setup: Setup, number: int
) -> Tally:
    """Every setup is dealt the same games."""
    url, seed = f"http://127.0.0.1:{site.webs[0].port}", hashlib.sha256(b"%d" % number).digest()
    async with room, await browser.new_context(base_url=url, viewport=PHONE) as context:
        (account,) = await asyncio.to_thread(site.make_players, 1)
        prefer = "benchmarks.presses.stored:prefer"
        await asyncio.to_thread(site.call, prefer, account.user_id, setup.preferences)
        name, value = account.cookie.split("=")
        await context.add_cookies([{"name": name, "value": value, "url": url}])
        page = await context.new_page()
        table = await asyncio.to_thread(site.start_table, [account], BOTS, seed, victory_figure=1)
        await page.goto(f"/tables/{table.id}/")
        await page.wait_for_selector("[data-live]")
        return await Player(page, setup.flicks).play_a_game()


def _summed(games: list[Tally]) -> dict[str, float]:
    turns, seconds = sum(game.turns for game in games), sum(game.seconds for game in games)
    waiting = sum(game.waiting_seconds for game in games)
    return {
        "presses_a_turn": sum(game.presses for game in games) / turns,
        "waiting_seconds_a_turn": waiting / turns,
        "share_waiting": waiting / seconds,
        "seconds_a_game": seconds / len(games),
    }


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make bench-presses")
    add = parser.add_argument
    add("--setups", nargs="+", choices=SETUPS, default=list(SETUPS))
    add("--games", type=int, default=30, help="for each setup")
    add("--tables", type=int, default=3, help="at a time")
    add("--json", type=Path, default=figures.RESULTS / "presses.json", metavar="FILE")
    options = parser.parse_args()
    if min(options.games, options.tables) < 1:
        parser.error("It needs at least 1 game and 1 table.")
    return options


if __name__ == "__main__":
    sys.exit(main())
