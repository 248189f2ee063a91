"""Handing work on, the same way in both modes.

These follow a commit, so they never raise. Whatever they lose is recovered: a job by the sweep,
and a message by the socket's own check.
"""

import asyncio
import logging
from typing import Any

from asgiref.sync import async_to_sync
from celery import current_app
from channels.layers import get_channel_layer
from django.conf import settings

from .process import web_process

logger = logging.getLogger(__name__)

_PUBLISH_TIMEOUT = 2


def enqueue(job: str, *args: str) -> None:
    """Have a worker run a task soon."""
    if settings.EMBEDDED:
        web_process.run_job(job, *args)
    else:
        _send_task(job, args)


def wake(seconds: float, job: str, *args: str) -> None:
    """Run a task after a short wait, on time."""
    if web_process.running:
        web_process.run_job_later(seconds, job, *args)
    elif not settings.EMBEDDED:
        _send_task(job, args, countdown=seconds)


def publish(group: str, message: dict[str, Any]) -> None:
    """Tell a group of sockets, at most once."""

    async def send() -> None:
        layer = get_channel_layer()
        assert layer
        await asyncio.wait_for(layer.group_send(group, message), _PUBLISH_TIMEOUT)

    if web_process.running:
        web_process.spawn(send)  # the in-memory layer works only on its own loop
    elif not settings.EMBEDDED:
        try:
            async_to_sync(send)()
        except Exception:
            logger.exception("Could not publish to %s", group)


def _send_task(job: str, args: tuple[str, ...], countdown: float | None = None) -> None:
    try:
        current_app.send_task(job, args, countdown=countdown, ignore_result=True)
    except Exception:
        logger.exception("Could not queue %s", job)
