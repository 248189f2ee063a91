from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Action, Club, Member, Season
from games.moderation.admin.columns import age, labelled, player_link, typed
from games.moderation.admin.measures import Moderated, measure

from . import directory
from .moderating import decide, erase_name

_STATUS = {
    Member.Status.VISITOR.value: _("Not a member"),
    Member.Status.LEFT.value: _("Not a member"),
    Member.Status.REMOVED.value: _("Removed from the club"),
}


@admin.display(description=_("club"))
def in_club(row: Member | Season) -> str:
    # It leads to the list, since that is where the measures are.
    address = reverse("admin:games_club_changelist", query={"q": row.club_id})
    return format_html('<a href="{}">{}</a>', address, typed(row.club.name or row.club_id))


@admin.register(Club)
class ClubAdmin(Moderated):
    list_display = ["heading", "words", "rule", "people", age]
    fields = ["name", "about", "owner", "joining", "people", "created_at", "closed_at"]
    list_filter = ["joining"]
    allowed_lookups = ("joining__exact",)
    search_fields = ["=id", "name", "about", "members__user__folded_name"]
    ordering = ["-created_at"]
    view_on_site = False  # A moderator is a stranger there.
    actions = [
        measure(action, decide)
        for action in (Action.REMOVE_NAME, Action.REMOVE_ABOUT, Action.CLOSE_CLUB)
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return directory.listed(super().get_queryset(request))

    @admin.display(description=_("name"))
    def heading(self, club: Club) -> str:
        return typed(club.name or club.id)

    @admin.display(description=_("about"))
    def words(self, club: Club) -> str:
        return typed(club.about)

    @admin.display(description=_("joining"))
    def rule(self, club: Club) -> str:
        return str(_("This club has closed.") if club.closed_at else club.get_joining_display())

    @admin.display(description=_("Owner"))
    def owner(self, club: Club) -> str:
        owner = club.members.owners().first()
        return player_link(owner.user if owner else None)

    @admin.display(description=_("Members"))
    def people(self, club: Any) -> str:
        address = reverse("admin:games_member_changelist", query={"q": club.id})
        return format_html('<a href="{}">{}</a>', address, labelled(_("Members"), str(club.size)))


@admin.register(Member)
class MemberAdmin(Moderated):
    list_display = ["player", in_club, "standing"]
    fields = ["whose", "club", "standing"]
    list_select_related = ["user", "club"]
    search_fields = ["=club__id", "club__name", "user__folded_name", "typed_name"]
    ordering = ["-pk"]
    actions = [
        measure(Action.REMOVE_MEMBER, decide),
        measure(Action.RESTORE_MEMBER, decide),
        measure(Action.HAND_ON_CLUB, decide),
        measure(Action.ERASE_NAME, erase_name),
    ]

    @admin.display(description=_("player"))
    def player(self, member: Member) -> str:
        return typed(member.label)

    @admin.display(description=_("player"))
    def whose(self, member: Member) -> str:
        return typed(member.label) if member.typed_name else player_link(member.user)

    @admin.display(description=_("status"), ordering="status")
    def standing(self, member: Member) -> str:
        return str(_STATUS.get(member.status) or member.get_role_display())


@admin.register(Season)
class SeasonAdmin(Moderated):
    list_display = ["heading", in_club, "first_day"]
    fields = ["name", "club", "first_day", "last_day"]
    list_select_related = ["club"]
    search_fields = ["=club__id", "club__name", "name"]
    ordering = ["-pk"]
    view_on_site = False
    actions = [measure(Action.REMOVE_TITLE, decide)]

    @admin.display(description=_("name"))
    def heading(self, season: Season) -> str:
        return typed(season.name or "–")
