from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.clubs.moderating import erase_name
from games.models import Action, Correction, Entry, RealTable, Tournament
from games.moderation.admin.columns import age, player_link, typed
from games.moderation.admin.measures import Moderated, measure

from . import moderating

_ENTRY_STATUS = {
    Entry.Status.EXPECTED.value: _("Not checked in"),
    Entry.Status.PRESENT.value: _("Checked in"),
    Entry.Status.OUT.value: _("Not playing"),
    Entry.Status.REMOVED.value: _("Removed"),
}


def _take(
    moderator: User, action: Action, row: Tournament | Entry | Correction | RealTable, why: str
) -> bool:
    if isinstance(row, RealTable):
        return moderating.annul(moderator, row, why)
    if isinstance(row, Correction):
        return moderating.remove_reason(moderator, row, why)
    return moderating.decide(moderator, action, row, why)


@admin.register(Tournament)
class TournamentAdmin(Moderated):
    list_display = ["id", "heading", "organiser", "status", age]
    fields = ["title", "run_by", "status", "public", "starts_at", "paused_until", "ended_at"]
    list_filter = ["status"]
    allowed_lookups = ("status__exact",)
    list_select_related = ["organiser"]
    search_fields = ["=id", "title", "organiser__folded_name"]
    ordering = ["-created_at"]
    actions = [
        measure(Action.HOLD_ROUNDS, _take),
        measure(Action.RESUME_ROUNDS, _take),
        measure(Action.END_TOURNAMENT, _take),
        measure(Action.REMOVE_TITLE, _take),
    ]

    def view_on_site(self, tournament: Tournament) -> str:
        return tournament.get_absolute_url()

    @admin.display(description=_("Title"))
    def heading(self, tournament: Tournament) -> str:
        return typed(tournament.title)

    @admin.display(description=_("organiser"))
    def run_by(self, tournament: Tournament) -> str:
        return player_link(tournament.organiser)


@admin.register(Entry)
class EntryAdmin(Moderated):
    list_display = ["player", "heading", "progress", "rank"]
    fields = ["whose", "tournament", "status", "helps", "rank"]
    list_select_related = ["user", "tournament"]
    search_fields = ["=tournament__id", "tournament__title", "user__folded_name", "typed_name"]
    ordering = ["-pk"]
    actions = [
        measure(Action.REMOVE_ENTRY, _take),
        measure(Action.RESTORE_ENTRY, _take),
        measure(Action.ERASE_NAME, erase_name),
    ]

    @admin.display(description=_("player"))
    def player(self, entry: Entry) -> str:
        return typed(entry.label)

    @admin.display(description=_("player"))
    def whose(self, entry: Entry) -> str:
        return player_link(entry.user)

    @admin.display(description=_("tournament"))
    def heading(self, entry: Entry) -> str:
        return typed(" · ".join(filter(None, [entry.tournament.title, entry.tournament_id])))

    @admin.display(description=_("status"), ordering="status")
    def progress(self, entry: Entry) -> str:
        return str(_ENTRY_STATUS[entry.status])


@admin.register(RealTable)
class RealTableAdmin(Moderated):
    list_display = ["where", "result", age]
    fields = ["where", "result", "created_at", "annulled_at"]
    list_select_related = ["round__tournament"]
    search_fields = ["=id", "=round__tournament__id", "round__tournament__title"]
    ordering = ["-created_at"]
    actions = [measure(Action.ANNUL, _take)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RealTable]:
        return super().get_queryset(request).prefetch_related("placings__entry__user")

    @admin.display(description=_("tournament"))
    def where(self, table: RealTable) -> str:
        night = table.round.tournament
        figures = {"round": table.round.number, "table": table.number}
        place = _("Round %(round)s, table %(table)s") % figures
        return typed(f"{night.title or night.id} · {place}")

    @admin.display(description=_("Result"))
    def result(self, table: RealTable) -> str:
        seats = sorted(table.placings.all(), key=lambda seat: seat.place or 0)
        order = " · ".join(f"{seat.place or '–'} {seat.entry.label}" for seat in seats)
        return typed(f"{_('Annulled')}: {order}" if table.annulled_at else order)


@admin.register(Correction)
class CorrectionAdmin(Moderated):
    list_display = ["why", "author", "tournament", age]
    fields = ["reason", "written_by", "tournament", "match_id", "created_at"]
    list_select_related = ["author", "tournament"]
    search_fields = ["=tournament__id", "reason", "author__folded_name"]
    ordering = ["-pk"]
    actions = [measure(Action.REMOVE_REASON, _take)]

    @admin.display(description=_("reason"))
    def why(self, correction: Correction) -> str:
        return typed(correction.reason or "–")

    @admin.display(description=_("organiser"))
    def written_by(self, correction: Correction) -> str:
        return player_link(correction.author)
