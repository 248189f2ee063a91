from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Match, Seat
from games.screens.options import option_texts

from .read_only import ReadOnly

_SEAT_FIELDS = ("position", "user", "bot_name", "controller", "resigned", "place", "wins", "score")


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = _SEAT_FIELDS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("user")


@admin.register(Seat)
class SeatAdmin(ReadOnly, admin.ModelAdmin[Seat]):
    fields = list_display = ("match", *_SEAT_FIELDS)
    list_select_related = ["match", "user"]
    search_fields = ["=match__id", "user__username"]
    ordering = ["-pk"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "status", "players", "options", "created_at", "ending"]
    list_filter = ["status", "victory", "claims", "ending"]
    allowed_lookups = tuple(f"{name}__exact" for name in list_filter)
    search_fields = ["=id", "seats__user__username"]
    ordering = ["-created_at"]
    inlines = [SeatInline]
    fields = [
        "id",
        "host",
        "status",
        "pace",
        "visibility",
        "rated",
        "options",
        "seed_hash",
        "created_at",
        "started_at",
        "ended_at",
        "ending",
        "settled_at",
        "turn_history",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.listed()

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        return ", ".join(match.names)

    @admin.display(description=_("Options"))
    def options(self, match: Match) -> str:
        return " · ".join(option_texts(match))

    @admin.display(description=_("Turn log"))
    def turn_history(self, match: Match) -> str:
        url = reverse("admin:games_matchevent_changelist", query={"match": match.id})
        return format_html('<a href="{}">{}</a>', url, _("Turn log"))
