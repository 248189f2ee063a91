from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.models import Report
from games.moderation import evidence, fair_play, reading
from games.moderation.cases import Case
from games.notifications import in_site

from .cases import CaseAdmin, moderator_of
from .columns import age, labelled, typed

_ALL = "all"


def _status_asked(request: HttpRequest) -> str:
    """The list shows open reports, unless it is being searched."""
    searching = request.GET.get("q") or request.GET.get("player")
    return request.GET.get("status") or (_ALL if searching else Report.Status.OPEN)


class StatusFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status"

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(request, *args)
        self.used_parameters["status"] = _status_asked(request)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Report.Status.choices, (_ALL, _("All"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        _unfiltered, *choices = super().choices(changelist)
        return iter(choices)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == _ALL else queryset.filter(status=self.value())


@admin.register(Report)
class ReportAdmin(CaseAdmin):
    list_display = ["complaint", "words", "reported_by", age, "status"]
    list_filter = [StatusFilter, "category"]
    allowed_lookups = ("status", "category__exact", "player")
    search_fields = ["folded_names", "player__folded_name", "note", "=match_id"]
    case_template = "admin/moderation/report.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        """A site's only superuser gets the reports about themselves, but not who made them."""
        moderator = moderator_of(request)
        own = models.When(player=moderator, then=models.Value(""))
        name = models.Case(own, default="reporter_name")
        return reading.reports_for(moderator).annotate(shown_reporter=name)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Report], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if search_term:  # Otherwise they could find their own reporter by trying names.
            queryset = queryset.exclude(player=moderator_of(request))
        return super().get_search_results(request, queryset, search_term)

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return ["pk" if _status_asked(request) == Report.Status.OPEN else "-pk"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        in_site.mark_reports_read(moderator_of(request))
        return super().changelist_view(request, extra_context)

    def case_of(self, row: Report) -> Case:
        return Case.of_report(row)

    def facts(self, request: HttpRequest, case: Case) -> dict[str, Any]:
        report = case.report
        assert report
        related = self.get_queryset(request).filter(pk__in=case.reports()).order_by("pk")
        history = case.history() & reading.entries_for(moderator_of(request))
        suspect = case.player if report.category == Report.Category.CHEATING else None
        return {
            "title": str(report),
            "report": report,
            "evidence": evidence.kept_in(report),
            "fair_play": suspect and fair_play.of(suspect),
            "complaints": related,
            "outcome": history.filter(report_id__in=related.values("pk")),
        }

    def after_deciding(self, row: Report) -> str:
        return self.url("changelist")

    @admin.display(description=_("report"))
    def complaint(self, report: Report) -> str:
        club = evidence.kept_in(report).club
        subject = f"{capfirst(_('club'))}: {club[0]}" if club else report.player_name
        return format_html("{} · {}", typed(subject), report.get_category_display())

    @admin.display(description=_("Message or note"))
    def words(self, report: Report) -> str:
        said = (line for line in evidence.kept_in(report).chat if line.id == report.message_id)
        return typed(next((line.words for line in said), report.note))

    @admin.display(description=_("reported by"))
    def reported_by(self, report: Any) -> str:
        return labelled(capfirst(_("reported by")), report.shown_reporter)
