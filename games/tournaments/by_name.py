"""People whom an organiser enters: by name alone, or as an account whose phone is not here.

They are seated only at real tables. At a club's night, a name is the same member from week to week.
"""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Q

from accounts import names, reserved
from accounts.models import Block, Sanction, User
from games import clock
from games.engine.refusals import require
from games.matches.refusals import TournamentRefusal
from games.models import Club, Entry, Member, Tournament
from games.models.club import MAX_MEMBERS
from games.models.tournament import SOMEONE

from . import entering
from .locking import locked

MOST_TYPED = 2 * entering.MOST  # in one tournament, counting those who have since gone home


class Verdict(StrEnum):
    NEW = "new"
    REGULAR = "regular"  # has been entered by name before
    ACCOUNT = "account"  # of an entrant or a member, who is checked in as having no phone
    HERE = "here"  # has checked in already
    TWICE = "twice"
    ALIKE = "alike"  # It could be taken for someone else's name.
    SHUT_OUT = "shut_out"
    NO_NAME = "no_name"
    TOO_LONG = "too_long"
    RESERVED = "reserved"


class Person(NamedTuple):
    name: str
    verdict: Verdict
    user: User | None = None
    member: Member | None = None
    entry: Entry | None = None

    @property
    def may_be_added(self) -> bool:
        return self.verdict in (Verdict.NEW, Verdict.REGULAR, Verdict.ACCOUNT)


def known(tournament: Tournament) -> list[Person]:
    """Its entrants, its organiser and its club's members. Those who come most often are first."""
    club = Member.objects.filter(SOMEONE, club=tournament.club_id or "").select_related("user")
    ranked = club.annotate(nights=Count("entries")).order_by("-nights", "pk")
    members: dict[int, Member] = {member.pk: member for member in ranked}
    by_user = {member.user_id: member for member in members.values() if member.user_id}
    entries = list(tournament.entries.filter(SOMEONE).select_related("user"))
    found = [
        Person(e.name, Verdict.NEW, e.user, members.get(e.member_id or 0), e)
        if e.is_by_name
        else Person(e.name, Verdict.NEW, e.user, by_user.get(e.user_id or 0), e)
        for e in entries
    ]
    taken = {person.member for person in found}
    found += [
        Person(member.name, Verdict.NEW, member.user, member)
        for member in members.values()
        if member not in taken and (member.is_in or not member.user)
    ]
    if (organiser := tournament.organiser) and all(each.user != organiser for each in found):
        found.append(Person(organiser.username, Verdict.NEW, organiser, by_user.get(organiser.pk)))
    unwelcome = _unwelcome(tournament)
    return [person._replace(verdict=_verdict(person, unwelcome)) for person in found]


def _unwelcome(tournament: Tournament) -> set[int]:
    """A block with the organiser shuts out only newcomers, as when they enter themselves."""
    found = set(Sanction.objects.barring(clock.now()).values_list("user", flat=True))
    if tournament.organiser:
        estranged = User.objects.filter(pk__in=Block.objects.estranged_from(tournament.organiser))
        newcomers = estranged.exclude(entries__tournament=tournament)
        found.update(newcomers.values_list("pk", flat=True))
    return found


def _verdict(person: Person, unwelcome: Collection[int]) -> Verdict:
    _, _, user, member, entry = person
    if any(tie and tie.status == "removed" for tie in (member, entry)):
        return Verdict.SHUT_OUT
    if user and (user.pk in unwelcome or user.is_program or not user.is_active):
        return Verdict.SHUT_OUT
    if entry and entry.status == Entry.Status.PRESENT:
        return Verdict.HERE
    return Verdict.ACCOUNT if user else Verdict.REGULAR


def judge(tournament: Tournament, typed: Iterable[str]) -> list[Person]:
    """Who each of these names is, and whether they can be added."""
    # Of an account and a typed name that are spelt alike, typing means the typed one.
    people = sorted(known(tournament), key=lambda person: person.user is None)
    same = {names.plain(person.name): person for person in people}
    alike = {names.likeness(person.name): person.name for person in people}
    staff = set(User.objects.filter(is_staff=True).values_list("likeness", flat=True))
    found, listed = [], set()
    for name in map(names.tidy, typed):
        key, likeness = names.plain(name), names.likeness(name)
        if key in listed:
            person = Person(name, Verdict.TWICE)
        elif key in same:
            person = same[key]
        elif likeness in alike and names.look_alike(name, alike[likeness]):
            person = Person(name, Verdict.ALIKE)
        else:
            person = Person(name, Verdict.RESERVED if likeness in staff else _on_its_own(name))
            alike.setdefault(likeness, name)
        listed.add(key)
        found.append(person)
    return found


def _on_its_own(name: str) -> Verdict:
    if len(name) > names.MAX_TYPED_LENGTH:
        return Verdict.TOO_LONG
    try:
        names.validate_characters(name)
    except ValidationError:
        return Verdict.NO_NAME
    return Verdict.RESERVED if reserved.is_reserved(name) else Verdict.NEW


@transaction.atomic
def add(tournament_id: str, typed: Sequence[str], member_ids: Collection[int] = ()) -> list[Person]:
    """Check in those names and those members of its club. A repeat adds nobody.

    Returns how each was judged. Those who cannot be added are passed over.
    """
    require(len(typed) + len(member_ids) <= entering.MOST, TournamentRefusal.TOURNAMENT_FULL)
    # The club is locked first, as it is when a member leaves it and so its nights.
    own = Tournament.objects.filter(pk=tournament_id).values("club")
    club = Club.objects.select_for_update(no_key=True).filter(pk__in=own).first()
    with locked(tournament_id) as tournament:
        people = judge(tournament, typed)
        ticked = (p for p in known(tournament) if p.member and p.member.pk in member_ids)
        people += [person for person in ticked if person not in people]
        coming = [person for person in people if person.may_be_added]
        for person in coming:
            _check_in(tournament, person)
        _require_room(tournament, club, any(person.verdict is Verdict.NEW for person in coming))
    return people


def _check_in(tournament: Tournament, person: Person) -> None:
    name, _, user, member, entry = person
    has_played = entry is not None and entry.placings.exists()
    in_time = entering.has_round_left(tournament, tournament.rounds.count(), has_played)
    require(in_time, TournamentRefusal.NO_ROUND_LEFT)
    typed_name = "" if user else name
    if member is None and tournament.club:
        status = Member.Status.VISITOR if user else Member.Status.IN
        member = tournament.club.members.create(user=user, typed_name=typed_name, status=status)
    entry = entry or Entry(tournament=tournament, user=user, typed_name=typed_name)
    entry.status, entry.earlier_terms = Entry.Status.PRESENT, None
    entry.no_phone, entry.member = user is not None, entry.member or member
    entry.in_person = True  # They are still there if they then find a phone.
    entry.save()


def _require_room(tournament: Tournament, club: Club | None, has_new_names: bool) -> None:
    """A refusal undoes the whole list."""
    counts = tournament.entries.aggregate(
        entered=Count("pk", filter=SOMEONE & Q(status__in=Entry.IN)),
        typed=Count("pk", filter=~Q(typed_name="")),
    )
    fits = counts["entered"] <= entering.MOST and counts["typed"] <= MOST_TYPED
    require(fits, TournamentRefusal.TOURNAMENT_FULL)
    if club and has_new_names:
        require(club.members.current().count() <= MAX_MEMBERS, TournamentRefusal.TOO_MANY_NAMES)


def without_phone(tournament_id: str, entry_id: int) -> None:
    """Check in an entrant for real tables alone. They undo it by checking in on a phone."""
    with locked(tournament_id) as tournament:
        for person in known(tournament):
            if person.entry and person.entry.pk == entry_id:
                require(person.verdict is not Verdict.SHUT_OUT, TournamentRefusal.CANNOT_ADD)
                _check_in(tournament, person)
        _require_room(tournament, None, False)


def sit_out(tournament_id: str, entry_id: int) -> None:
    """For someone who has gone home, or was added by mistake. They keep any points.

    A name that has not been seated is forgotten, and so is its member if this was their only night.
    """
    with locked(tournament_id) as tournament:
        entered = tournament.entries.filter(pk=entry_id, status__in=Entry.IN)
        if entry := entered.exclude(typed_name="").filter(user=None, placings=None).first():
            entry.delete()
            Member.objects.filter(pk=entry.member_id or 0, user=None, entries=None).delete()
        entered.update(status=Entry.Status.OUT, no_phone=False)
