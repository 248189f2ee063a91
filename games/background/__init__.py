"""Work that happens outside a request: threads, timers, jobs and messages to sockets."""

from .dispatch import enqueue, publish, wake
from .process import web_process
from .threads import in_thread, in_turn

__all__ = ["enqueue", "in_thread", "in_turn", "publish", "wake", "web_process"]
