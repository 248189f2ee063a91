"""Lists on which a moderator ticks rows, chooses a measure and gives a reason."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import Refused
from games.models import Action
from games.models.audit import MAX_REASON_LENGTH
from games.moderation import staff
from games.pages.fields import LineField
from games.wording.refusals import reason

from .cases import moderator_of
from .read_only import ReadOnly


class ReasonForm(ActionForm):
    reason = LineField(
        label=_("Reason, which the organiser or player will read"),
        max_length=MAX_REASON_LENGTH,
        required=False,
        widget=forms.TextInput,
    )


def measure(action: Action, take: Callable[[User, Action, Any, str], bool]) -> Any:
    """`take` is given each row and the reason, and says whether there was anything to do."""

    def act(_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> None:
        why = LineField().to_python(request.POST.get("reason"))
        if not why:
            messages.error(request, _("Give a reason."))
            return
        for row in rows:
            try:
                done = take(moderator_of(request), action, row, why)
            except ValidationError as error:
                messages.error(request, f"{row}: {error.messages[0]}")
            except Refused as refused:
                messages.error(request, f"{row}: {reason(refused.code)}")
            else:
                said = _("Done: {actions}") if done else _("There was nothing to change.")
                level = messages.SUCCESS if done else messages.INFO
                messages.add_message(request, level, f"{row}: {said.format(actions=action.label)}")

    act.__name__ = action.value
    return admin.action(act, permissions=["moderate"], description=action.label)


class Moderated(ReadOnly):
    action_form = ReasonForm

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return staff.moderates(moderator_of(request))
