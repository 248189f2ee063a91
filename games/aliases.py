"""The old names of what has moved, so that a program written against a release keeps working.

Our own code uses none of them. `tests/test_aliases.py` checks that, and that each one resolves.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

MOVED = {
    "games.chat": "games.people.chat",
    "games.consumers.chores": "games.consumers.task_queue",
    "games.consumers.door": "games.consumers.socket_quota",
    "games.consumers.gate": "games.consumers.origin",
    "games.consumers.inbox": "games.consumers.message_queue",
    "games.consumers.rounds": "games.consumers.heartbeat",
    "games.consumers.rush": "games.consumers.reconnect_burst",
    "games.fallback": "games.rates.redis_fallback",
    "games.forms.orders": "games.forms.standing_orders",
    "games.history.hindsight": "games.history.review",
    "games.history.record": "games.history.turn_logs",
    "games.matches.attendance": "games.rooms.attendance",
    "games.matches.awaiting": "games.matches.turn_reminders",
    "games.matches.batches": "games.live.statement",
    "games.matches.checking": "games.repair.checking",
    "games.matches.corrections": "games.repair.corrections",
    "games.matches.departures": "games.rooms.departures",
    "games.matches.forgetting": "games.rooms.departures",
    "games.matches.guests": "games.rooms.admissions",
    "games.matches.guided": "games.rooms.guided",
    "games.matches.invitations": "games.rooms.invitations",
    "games.matches.leave": "games.matches.holidays",
    "games.matches.live": "games.live.tables",
    "games.matches.presets": "games.rooms.presets",
    "games.matches.quick": "games.rooms.one_press",
    "games.matches.rematches": "games.rooms.rematches",
    "games.matches.rooms": "games.rooms.locking",
    "games.matches.salvage": "games.repair.salvage",
    "games.matches.scribe": "games.live.batch_writer",
    "games.matches.succession": "games.matches.host_transfer",
    "games.matches.waiting": "games.rooms.waiting",
    "games.middleware": "games.moderation.middleware",
    "games.models.guest": "games.models.admission",
    "games.models.leave": "games.models.holiday",
    "games.notifications.letters": "games.notifications.email",
    "games.notifications.news": "games.notifications.in_site",
    "games.notifications.post": "games.notifications.sending",
    "games.notifications.stories": "games.notifications.wording",
    "games.receivers": "games.people.receivers",
    "games.referee.leave": "games.referee.holidays",
    "games.screens.asides": "games.screens.chat_and_alerts",
    "games.screens.bots": "games.screens.wording.bots",
    "games.screens.cards": "games.screens.wording.cards",
    "games.screens.catch_up": "games.screens.table.missed",
    "games.screens.coach": "games.screens.table.coach",
    "games.screens.controls": "games.screens.table.controls",
    "games.screens.hints": "games.screens.table.hints",
    "games.screens.links": "games.screens.lobby.links",
    "games.screens.log": "games.screens.wording.log",
    "games.screens.options": "games.screens.wording.options",
    "games.screens.pace": "games.screens.table.pace",
    "games.screens.parts": "games.screens.table.parts",
    "games.screens.ratings": "games.screens.rating_chart",
    "games.screens.refusals": "games.screens.wording.refusals",
    "games.screens.remarks": "games.screens.wording.remarks",
    "games.screens.replay": "games.screens.table.replay",
    "games.screens.results": "games.screens.table.results",
    "games.screens.room": "games.screens.lobby.room",
    "games.screens.rows": "games.screens.lobby.rows",
    "games.screens.scores": "games.screens.score_chart",
    "games.screens.status": "games.screens.table.status",
    "games.tokens": "games.people.tokens",
    "games.typed": "accounts.typed_text",
    "games.views.orders": "games.views.standing_orders",
    "games.views.standing": "games.views.account_status",
}

# By today's name for a module: what it no longer defines, and what that is called there now.
RENAMED = {
    "games.consumers.message_queue": {"Inbox": "MessageQueue"},
    "games.consumers.socket_quota": {"Visitor": "Quota"},
    "games.consumers.task_queue": {"Chore": "Task", "Chores": "TaskQueue"},
    "games.history.present": {"catch_up": "table_now"},
    "games.matches.play": {"set_leave": "set_holiday"},
    "games.models": {"Guest": "Admission", "Leave": "Holiday"},
    "games.models.admission": {"Guest": "Admission"},
    "games.models.holiday": {"Leave": "Holiday"},
    "games.referee.motions": {"standing": "still_open"},
    "games.screens.chat_and_alerts": {"asides": "chat_and_alerts"},
    "games.screens.table.missed": {"catch_up": "missed_sheet"},
    "games.views.account_status": {"standing": "account_status"},
    "games.views.inbox": {"switch_leave": "switch_holiday"},
}

# Modules that were split: where some of their names went, and which.
SPLIT = {
    "accounts.names": ("accounts.models:User.objects", "validate_free validate_player_name"),
    "games.consumers.lobby": ("games.consumers.room", "RoomConsumer"),
    "games.matches.store": ("games.matches.after_commit", "timer_for"),
    "games.matches.sweep": (
        "games.matches.breakdowns",
        "RETRY_BROKEN is_breakage passing_over_if_broken set_aside set_aside_if_broken",
    ),
    "games.screens.lobby": (
        "games.screens.lobby.screen",
        "Filters LISTED_PLAYERS LISTED_TABLES OWN_OVER_DAYS SIZES lobby open_tables unannounced",
    ),
    "games.screens.table": ("games.screens.table.screen", "TableScreen"),
}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _MovedLoader())
        if name in RENAMED or name in SPLIT:
            spec = PathFinder.find_spec(name, path)
            assert spec and spec.origin
            spec.loader = _LoaderWithOldNames(name, spec.origin)
            return spec
        return None


class _MovedLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """Both names get the very same module, so its state and any patch to it are shared."""
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _LoaderWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """Given from here, since mypy lets any name pass in a module that has a `__getattr__`."""
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module)


def _look_up(module: ModuleType, name: str) -> object:
    if new_name := RENAMED.get(module.__name__, {}).get(name):
        return getattr(module, new_name)
    new_home, names = SPLIT.get(module.__name__, ("", ""))
    if name in names.split():
        return getattr(resolve_name(new_home), name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
