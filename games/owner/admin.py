"""The admin's page of site settings. Each takes effect as soon as it is saved."""

from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django import forms
from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin import SuperusersOnly
from accounts.merging import OPENED_WITH, Merging, MergingForm
from accounts.models import SiteSettings
from accounts.models.site_settings import ANNOUNCEMENTS, POLICIES
from games.models import Club
from games.moderation.forms import ProseField
from games.pages.fields import LineField

from . import texts
from .forms.checklist import check_sign_up_code
from .views import checklist

_HOW = _(
    "In Markdown. Once you edit one language, everyone reads your text until you edit theirs too. "
    "Empty a box to take your text away."
)
_UNUSED = _("Nobody reads this until you edit it. They get your text in another language.")


def _front_pages() -> list[tuple[str, StrOrPromise]]:
    clubs = Club.objects.active().order_by("name", "created_at").values_list("pk", "name")
    return [("", _("The lobby")), *((pk, f"{name} ({pk})") for pk, name in clubs)]


class SiteSettingsForm(MergingForm):
    owner_has_two_factor = False

    front_club = forms.ChoiceField(
        label=_("Front page"),
        choices=_front_pages,
        required=False,
        help_text=_(
            "If you choose a club, the site’s address leads to it, and the Play tab to the lobby."
        ),
    )

    class Meta:
        field_classes = {
            **dict.fromkeys(("name", "sign_up_code", *ANNOUNCEMENTS), LineField),
            **dict.fromkeys(POLICIES, ProseField),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in POLICIES:
            self.initial[field] = self.initial.get(field) or texts.usual(field)
            if texts.source(self.instance, field) != field:
                self.fields[field].help_text = _UNUSED

    def is_multipart(self) -> bool:
        """URL-encoding would triple a Korean letter's size, and long policies would not fit."""
        return True

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        for field in POLICIES:
            if data.get(field) == texts.usual(field):
                data[field] = ""
        check_sign_up_code(self)
        if data.get("staff_two_factor") and not self.owner_has_two_factor:
            self.add_error("staff_two_factor", _("First turn it on for yourself, in Settings."))


@admin.register(SiteSettings)
class SiteSettingsAdmin(SuperusersOnly, Merging):
    form = SiteSettingsForm
    radio_fields = {"sign_ups": admin.VERTICAL}
    fieldsets = [
        (None, {"fields": ["name", "contact", "front_club", OPENED_WITH]}),
        (
            _("Announcement"),
            {
                "fields": ANNOUNCEMENTS,
                "description": _("It tops every page, even open ones. One language is enough."),
            },
        ),
        (_("Who may come"), {"fields": ["sign_ups", "sign_up_code", "guests", "staff_two_factor"]}),
        (_("Privacy"), {"fields": POLICIES[:3], "classes": ["collapse"], "description": _HOW}),
        (_("Terms"), {"fields": POLICIES[3:], "classes": ["collapse"], "description": _HOW}),
    ]

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(checklist.page)
        return [path("checklist/", page, name="checklist"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, *_: Any, **__: Any) -> SiteSettings:
        return SiteSettings.objects.first() or SiteSettings()

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django makes a new class for each request, so it is safe to change.
        form: Any = super().get_form(request, *args, **kwargs)
        form.owner_has_two_factor = is_mfa_enabled(request.user)
        return form

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_sitesettings_change", 1)

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not set(ANNOUNCEMENTS).isdisjoint(form.changed_data):
            SiteSettings.objects.update(announcement_number=F("announcement_number") + 1)
