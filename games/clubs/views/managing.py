"""Making a club, and what its owner and organisers do."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.double_taps import first_tap
from games import codes
from games.clubs import founding, membership, ripples, roles
from games.clubs.forms import ClubForm
from games.engine import Refused
from games.matches.refusals import ClubRefusal
from games.models import Club
from games.pages.requests import PlayerRequest, attempt, player_form, player_press, spend
from games.rates import Rate
from games.wording.refusals import reason

from . import find, find_to_run, own_tie

_ANSWERS = {"approve": membership.approve, "decline": membership.decline}
_CHANGES = {
    "remove": membership.remove,
    "let_back": membership.let_back,
    "appoint": roles.appoint,
    "stand_down": roles.stand_down,
    "hand_on": roles.hand_on,
}


@player_form
def new(request: PlayerRequest) -> HttpResponse:
    user = request.user
    form = ClubForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid():
        try:
            spend(Rate.TABLES, request)
            return redirect(founding.found(user, Club(**form.cleaned_data)))
        except Refused as refused:
            form.add_error(None, reason(refused.code))
    shut = "" if roles.may_hold_one(user) else reason(ClubRefusal.CANNOT_OWN_CLUB)
    return render(request, "clubs/new.html", {"form": form, "shut": shut})


@player_form
def settings(request: PlayerRequest, club_id: str) -> HttpResponse:
    club, user = find_to_run(request, club_id), request.user
    form = ClubForm(request.POST if request.method == "POST" else None, user, club)
    if form.is_valid():
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        if attempt(request, lambda: founding.edit(club.id, user, **changes)):
            messages.success(request, _("Your changes are saved."))
        return redirect(club)
    context = {"club": club, "form": form, "tie": own_tie(request, club)}
    return render(request, "clubs/settings.html", context | {"code": codes.spaced(club.code)})


@player_press
def renew_code(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find_to_run(request, club_id)
    with first_tap(request) as first:
        if first and attempt(request, lambda: founding.renew_code(club.id, request.user)):
            messages.success(request, _("The club has a new code. Print the poster again."))
    return redirect("club_settings", club.id)


@player_press
def close(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find(request, club_id)  # A second tap finds it closed, which is no fault.
    if "sure" not in request.POST:
        return redirect("club_settings", club.id)
    attempt(request, lambda: founding.close(club.id, request.user))
    return redirect(club)


@player_form
def member(request: PlayerRequest, club_id: str, member_id: int) -> HttpResponse:
    club, user = find_to_run(request, club_id), request.user
    person = get_object_or_404(club.members.known(), pk=member_id)
    if request.method == "POST":
        asked = request.POST.get("do", "")
        if (action := (_ANSWERS | _CHANGES).get(asked)) is None:
            raise Http404

        def act() -> None:
            if asked in _CHANGES:  # Each may send mail, and can be done and undone without end.
                spend(Rate.INVITATIONS, request)
            action(club.id, person.pk, user)

        had_a_screen = ripples.private_screens(club).exists()
        attempt(request, act)
        if had_a_screen and not ripples.private_screens(club).exists():
            messages.info(request, _("They may know the big screen’s link, so it needs a new one."))
        return redirect(request.path if asked in _CHANGES and club.is_run_by(user) else club)
    tie = own_tie(request, club)
    assert tie
    context = {
        "club": club,
        "tie": tie,
        "member": person,
        "may_remove": membership.may_remove(tie, person),
        "may_hold_role": person.is_in and roles.may_hold_one(person.user),
    }
    return render(request, "clubs/member.html", context)
