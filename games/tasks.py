"""Celery tasks. In embedded mode the web process calls the same functions, by the same names."""

import logging
from functools import partial

from celery import shared_task
from django.core.management import call_command

from games.notifications.sending import send_due

from . import background
from .clubs import succession
from .guests import endings
from .history import medals, reviewing
from .matches import jobs, lost_servers, outages, play, presence, settlement
from .matches.breakdowns import set_aside_if_broken
from .matches.sweep import sweep as sweep_matches
from .matches.sweep import sweep_own_tables
from .notifications import devices, in_site, queue
from .owner import symptoms
from .people import chat
from .rooms import attendance
from .seasons import crowning
from .solo import rush
from .tournaments import running
from .webhooks import connecting
from .webhooks import sending as channels

logger = logging.getLogger(__name__)


@shared_task(name=jobs.ADVANCE)
def advance(match_id: str) -> None:
    """Time out a turn, close a window, move a bot: whatever is due.

    If no worker has timed out a turn within a second, the table's own web process does.
    """
    with set_aside_if_broken(match_id):
        play.submit(match_id)


@shared_task(name=jobs.SETTLE)
def settle(match_id: str) -> None:
    with set_aside_if_broken(match_id):
        settlement.settle(match_id)


@shared_task(name=jobs.POST)
def post() -> None:
    """Send the mail and the pushes that are due."""
    send_due()


@shared_task(name=jobs.TELL_CHANNELS)
def tell_channels() -> None:
    """Send what is due to clubs' Discord and Slack channels."""
    channels.send_due()


@shared_task(name=jobs.REVIEW)
def review(match_id: str, seat: str, deal: str) -> None:
    """Review the next few games of a long match."""
    reviewing.carry_on(match_id, int(seat), int(deal))


@shared_task(name=jobs.COUNT_MEDALS)
def count_medals() -> None:
    """Count the awards of a few matches that were settled before profiles showed them."""
    medals.count_some()


@shared_task(name=jobs.RUN_TOURNAMENT)
def run_tournament(tournament_id: str) -> None:
    """Deal a round, close one or crown the champion: whatever is due."""
    running.run(tournament_id)


@shared_task(name=jobs.RUN_SEASON)
def run_season(season_id: str) -> None:
    """End a season, or name its champions again."""
    crowning.run(int(season_id))


@shared_task(name=jobs.SWEEP)
def sweep() -> None:
    sweep_matches()
    running.sweep()
    crowning.sweep()
    if queue.has_work():
        background.enqueue(jobs.POST)
    if channels.has_work():
        background.enqueue(jobs.TELL_CHANNELS)
    symptoms.note_sweep()


@shared_task(name=jobs.TIDY)
def tidy() -> None:
    for task in (
        presence.forget_expired,
        attendance.unseat_deleted_users,
        attendance.clear_stale_rooms,
        chat.forget_old,
        endings.clear_idle,
        succession.mend,
        rush.forget_old,
        in_site.forget_old,
        partial(call_command, "clearsessions"),
        devices.forget_logged_out,
        connecting.forget_closed,
        medals.catch_up,
    ):
        try:
            task()
        except Exception:  # one bad row must not keep the rest from ever being done
            logger.exception("Could not finish tidying")


@shared_task(name=jobs.PULSE)
def pulse() -> None:
    """Only web processes run this: it says that players can reach the site."""
    outages.beat()
    lost_servers.beat()
    sweep_own_tables()
