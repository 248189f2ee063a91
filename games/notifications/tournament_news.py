"""What each topic of a tournament's news says. A function returns "" once its news is untrue."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games import clock
from games.models import Entry, Notification, Series, Tournament

Topic = Notification.Topic

# These give the start time beside the title, which all the weeks of a series share.
DATED = {Topic.NIGHT, Topic.CALLED_OFF, Topic.TERMS_CHANGED, Topic.CORRECTED, Topic.SERIES_WOKEN}


class News(NamedTuple):
    tournament: Tournament
    entry: Entry | None  # the reader's
    details: dict[str, Any]

    @property
    def is_expected(self) -> bool:
        return self.entry is not None and self.entry.status == Entry.Status.EXPECTED

    @property
    def is_removed(self) -> bool:
        return self.entry is not None and self.entry.status == Entry.Status.REMOVED

    def series_is(self, status: Series.Status) -> bool:
        return self.tournament.series is not None and self.tournament.series.status == status

    def days(self, skipped: bool) -> str:
        """Those of the days that it names which are still so. A week may outlast its day."""
        series = self.tournament.series
        assert series
        last_week = series.day_of(clock.now()) - timedelta(weeks=1)
        # A reader who has set no zone would be given its day in UTC, which may be the wrong one.
        zone = series.zone if timezone.get_current_timezone_name() == "UTC" else None
        return ", ".join(
            date_format(timezone.localtime(series.start_on(day), zone), "MONTH_DAY_FORMAT")
            for day in map(date.fromisoformat, str(self.details["days"]).split())
            if (day in series.skipped_days) == skipped and day > last_week
        )


def headline(notification: Notification) -> str:
    tournament = notification.tournament
    assert tournament
    entry = tournament.entries.filter(user=notification.user_id).first()
    return _HEADLINES[Topic(notification.topic)](News(tournament, entry, notification.details))


def _night(news: News) -> str:
    has_answered = news.entry and (news.entry.member_id or news.is_removed)
    if (
        has_answered
        or news.tournament.status != Tournament.Status.OPEN
        or news.tournament.cut_short
    ):
        return ""
    return _("Your club has a night planned. Are you coming?")


def _check_in(news: News) -> str:
    if news.is_expected and news.tournament.status == Tournament.Status.OPEN:
        if news.tournament.early_check_in:
            return _("Your tournament may start early. Check in now.")
        return _("Your tournament starts soon. Check in now.")
    return ""


def _unseated(news: News) -> str:
    tournament = news.tournament
    rounds_left = tournament.round_count + tournament.has_final - tournament.rounds.count()
    if news.is_expected and rounds_left > 0 and not tournament.is_over:
        return _("You were away, so you have no seat in the next round. Come back to play on.")
    return ""


def _result(news: News) -> str:
    if news.entry and news.entry.rank:
        return _("The tournament is over. Your place: %(rank)s") % {"rank": news.entry.rank}
    return ""


def _called_off(news: News) -> str:
    if news.tournament.entries.exclude(rank=None).exists():  # Someone was let back since.
        return ""
    if news.tournament.rounds.exists():
        return _("Your tournament ended with no result")
    if news.tournament.day is None and news.series_is(Series.Status.STOPPED):  # That is the news.
        return ""
    if news.tournament.cut_short == Tournament.CutShort.MISSED:
        return _("Your tournament was called off, as the site was down")
    if news.tournament.cut_short == Tournament.CutShort.TOO_FEW:
        return _("Your tournament was called off, as too few players came")
    return _("Your tournament was called off")


def _removed(news: News) -> str:
    return _("You were removed from a tournament") if news.is_removed else ""


def _let_back(news: News) -> str:
    return "" if news.is_removed else _("You were let back into a tournament")


def _retitled(news: News) -> str:
    return _("Your tournament has a new title") if news.tournament.shown_title else ""


def _terms_changed(news: News) -> str:
    if news.tournament.is_over:
        return ""
    if news.entry and news.entry.is_in and news.entry.earlier_terms:
        return _("Your tournament’s terms have changed. Agree to them to be seated.")
    if news.details.get("is_moved"):
        return _("Your tournament has a new start time")
    return _("Your tournament’s terms have changed")


def _rounds_changed(news: News) -> str:
    tournament = news.tournament
    text = _("Your tournament has changed: %(rounds)s") % {"rounds": tournament.rounds_text}
    return "" if tournament.is_over else text


def _corrected(news: News) -> str:
    standing = {"match__annulled_at": None, "real_table__annulled_at": None}
    if not news.tournament.corrections.filter(**standing).exists():
        return ""
    if news.entry and news.entry.rank:
        return _("A result was corrected. Your place: %(rank)s") % {"rank": news.entry.rank}
    return _("A result was corrected in your tournament")


def _disputed(news: News) -> str:
    waiting = news.tournament.rounds.filter(
        placings__submission__isnull=False, placings__real_table__counts_at=None
    )
    return _("Players disagree about a result. Settle it.") if waiting.exists() else ""


def _turned_to_real(news: News) -> str:
    return _("Your table was turned to real cards, and that result counts instead")


def _taken_back(news: News) -> str:
    return _("A round of your tournament was taken back, and counts for nobody")


def _takeover_asked(news: News) -> str:
    is_waiting = news.tournament.entries.filter(takeovers__isnull=False).exists()
    return _("Someone asks to take over a record") if is_waiting else ""


def _takeover_approved(news: News) -> str:
    return _("The record that you asked for is yours")


def _takeover_declined(news: News) -> str:
    return _("Your request for a record was declined")


def _week_skipped(news: News) -> str:
    if (days := news.days(skipped=True)) and news.series_is(Series.Status.RUNNING):
        return _("Your weekly tournament skips %(days)s") % {"days": days}
    return ""


def _week_restored(news: News) -> str:
    if (days := news.days(skipped=False)) and news.series_is(Series.Status.RUNNING):
        return _("Your weekly tournament is back on for %(days)s") % {"days": days}
    return ""


def _series_stopped(news: News) -> str:
    return _("Your weekly tournament has stopped") if news.series_is(Series.Status.STOPPED) else ""


def _series_resting(news: News) -> str:
    if news.series_is(Series.Status.RESTING):
        return _("Your weekly tournament is resting until an organiser starts it again")
    return ""


def _series_woken(news: News) -> str:
    is_to_come = news.tournament.status == Tournament.Status.OPEN
    if is_to_come and news.series_is(Series.Status.RUNNING):
        return _("Your weekly tournament has started again")
    return ""


def _series_handed_on(news: News) -> str:
    return _("You are now the organiser of a weekly tournament")


_HEADLINES: dict[Topic, Callable[[News], str]] = {
    Topic.NIGHT: _night,
    Topic.CHECK_IN: _check_in,
    Topic.UNSEATED: _unseated,
    Topic.RESULT: _result,
    Topic.CALLED_OFF: _called_off,
    Topic.REMOVED: _removed,
    Topic.LET_BACK: _let_back,
    Topic.RETITLED: _retitled,
    Topic.TERMS_CHANGED: _terms_changed,
    Topic.ROUNDS_CHANGED: _rounds_changed,
    Topic.CORRECTED: _corrected,
    Topic.DISPUTED: _disputed,
    Topic.TURNED_TO_REAL: _turned_to_real,
    Topic.TAKEN_BACK: _taken_back,
    Topic.TAKEOVER_ASKED: _takeover_asked,
    Topic.TAKEOVER_APPROVED: _takeover_approved,
    Topic.TAKEOVER_DECLINED: _takeover_declined,
    Topic.WEEK_SKIPPED: _week_skipped,
    Topic.WEEK_RESTORED: _week_restored,
    Topic.SERIES_STOPPED: _series_stopped,
    Topic.SERIES_RESTING: _series_resting,
    Topic.SERIES_WOKEN: _series_woken,
    Topic.SERIES_HANDED_ON: _series_handed_on,
}
