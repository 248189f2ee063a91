from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.engine import Refused
from games.forms.fields import LineField
from games.models import Action, Tournament
from games.models.audit import MAX_REASON_LENGTH
from games.moderation import audit, staff
from games.screens.wording.refusals import reason
from games.tournaments import organising

from .cases import moderator_of
from .columns import ago, typed
from .read_only import ReadOnly


class ReasonForm(ActionForm):
    reason = LineField(
        label=_("Reason"), max_length=MAX_REASON_LENGTH, required=False, widget=forms.TextInput
    )


def _action(action: Action, service: Callable[[str], None]) -> Any:
    def act(_admin: Any, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        moderator, why = moderator_of(request), LineField().to_python(request.POST.get("reason"))
        if not why:
            messages.error(request, _("Give a reason."))
            return
        for each in tournaments:
            owner = each.organiser
            if not (moderator.is_superuser or owner is None or staff.outranks(moderator, owner)):
                messages.error(request, _("That cannot be done now. Look again."))
                continue
            try:
                with transaction.atomic():
                    service(each.id)
                    audit.record(moderator, action, owner, why, detail=f"{each.id} {each.title}")
            except Refused as refused:
                messages.error(request, reason(refused.code))
            else:
                messages.success(request, _("Done: {actions}").format(actions=action.label))

    act.__name__ = action.value
    return admin.action(act, permissions=["moderate"], description=action.label)


@admin.register(Tournament)
class TournamentAdmin(ReadOnly):
    list_display = ["id", "heading", "organiser", "status", "age"]
    fields = ["title", "organiser", "status", "public", "starts_at", "paused_until", "ended_at"]
    list_filter = ["status"]
    allowed_lookups = ("status__exact",)
    list_select_related = ["organiser"]
    search_fields = ["=id", "title", "organiser__folded_name"]
    ordering = ["-created_at"]
    action_form = ReasonForm
    actions = [
        _action(Action.HOLD_ROUNDS, organising.pause),
        _action(Action.RESUME_ROUNDS, organising.resume),
        _action(Action.END_TOURNAMENT, organising.end),
        _action(Action.REMOVE_TITLE, organising.remove_title),
    ]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return staff.moderates(moderator_of(request))

    def view_on_site(self, tournament: Tournament) -> str:
        return tournament.get_absolute_url()

    @admin.display(description=_("Title"))
    def heading(self, tournament: Tournament) -> str:
        return typed(tournament.title)

    @admin.display(description=_("when"), ordering="created_at")
    def age(self, tournament: Tournament) -> str:
        return ago(tournament.created_at)
