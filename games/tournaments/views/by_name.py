"""The page on which an organiser adds people who have no phone."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.engine import Refused
from games.engine.refusals import require
from games.models import Club, Tournament
from games.pages.requests import PlayerRequest, player_form, spend
from games.people import chat
from games.rates import Rate
from games.tournaments import by_name
from games.tournaments.by_name import Person, Verdict
from games.tournaments.forms.real_tables import NamesForm
from games.wording.refusals import reason

from . import find_to_run

_NOTES = {
    Verdict.ACCOUNT: _(
        "Has an account, and will be checked in with no phone. "
        "If this is someone else, add an initial."
    ),
    Verdict.HERE: _("Already checked in. If this is someone else, add an initial."),
    Verdict.TWICE: _("Listed twice. If this is someone else, add an initial."),
    Verdict.ALIKE: _("Looks like another name here. Add an initial."),
    Verdict.RESERVED: _("Looks like the name of a bot or of staff. Add an initial."),
    Verdict.SHUT_OUT: _("They cannot be checked in."),
    Verdict.NO_NAME: _("This cannot be read as a name."),
    Verdict.TOO_LONG: _("A name has at most 40 characters."),
}


@player_form
def add(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find_to_run(request, tournament_id)
    # A night's helper may be a stranger to its club.
    may_see = Club.objects.readable_by(request.user).filter(pk=tournament.club_id or "").exists()
    members = [each for each in by_name.known(tournament) if each.member] if may_see else []
    form = NamesForm(request.POST if request.method == "POST" else None, members)
    ticked, people = set(form["members"].value() or ()), []
    if form.is_valid():
        try:
            spend(Rate.ROOM_PRESSES, request)
            people = by_name.judge(tournament, form.typed)
            # A new name is shown to everyone, so it is not for someone who is muted to write.
            is_new = any(each.verdict is Verdict.NEW for each in people)
            require(not (is_new and chat.is_muted(request.user)), chat.ChatRefusal.MUTED)
            data = form.cleaned_data
            if data["checked"] or _is_plain(form, people):
                _confirm(request, by_name.add(tournament.id, form.typed, data["members"]))
                return redirect("organise", tournament.id)
        except Refused as refused:
            form.add_error(None, reason(refused.code))
            people = []
    return _show(request, tournament, form, people, [m for m in members if m.may_be_added], ticked)


def _is_plain(form: NamesForm, people: list[Person]) -> bool:
    """There is nothing to check in one name that was taken as it was typed."""
    as_typed = len(people) < 2 and form.typed == form.lines
    return as_typed and all(each.verdict not in _NOTES for each in people)


def _confirm(request: PlayerRequest, people: list[Person]) -> None:
    if n := sum(each.may_be_added for each in people):
        added = ngettext("{n} player is checked in.", "{n} players are checked in.", n)
        messages.success(request, added.format(n=n))
    # Someone who is here already may have been added by the first of two taps.
    passed = [p for p in people if not p.may_be_added and p.verdict is not Verdict.TWICE]
    for verdict in dict.fromkeys(each.verdict for each in passed):
        names = [each.name[:40] for each in passed if each.verdict is verdict]
        listed = ", ".join(names[:5] + ["…"] * (len(names) > 5))
        level = messages.INFO if verdict is Verdict.HERE else messages.ERROR
        messages.add_message(request, level, f"{listed}: {_NOTES[verdict]}")


def _show(
    request: PlayerRequest,
    tournament: Tournament,
    form: NamesForm,
    people: list[Person],
    members: list[Person],
    ticked: set[str],
) -> HttpResponse:
    offered = [(each, str(each.member.pk) in ticked) for each in members if each.member]
    in_club = tournament.club_id is not None
    context = {
        "tournament": tournament,
        "form": form,
        "people": people,
        "understood": "\n".join(each.name for each in people),
        "count": sum(each.may_be_added for each in people),
        "notes": [(each.name, _NOTES[each.verdict]) for each in people if each.verdict in _NOTES],
        "newcomers": [each.name for each in people if in_club and each.verdict is Verdict.NEW],
        "regulars": [pair for pair in offered if not pair[0].user],
        "accounts": [pair for pair in offered if pair[0].user],
    }
    return render(request, "tournaments/real/add_people.html", context)
