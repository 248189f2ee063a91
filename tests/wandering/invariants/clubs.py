"""A club keeps its secrets and its owner, its nights keep to its members, and seasons add up."""

from collections import defaultdict
from fractions import Fraction

from games.models import Club, Entry, Member, Season, Tournament
from games.seasons import tables

from ..episodes.clubs import SECRET
from ..pages import words_of
from .registry import Fault, fact, of_every_press, of_every_step
from .standings import tournaments


@fact
def ties(walk):
    return set(Member.objects.values_list("club", "user", "status", "role", named=True))


def _clubs_of(walk, step):
    """Those that this browser was in before the step, or is in after it."""
    users = [each.pk for each in (step.user, walk.village.users.get(step.person)) if each]
    now = Member.objects.filter(user__in=users, status="in").values_list("club", flat=True)
    before = (tie for tie in step.before.get(ties, ()) if tie.user in users and tie.status == "in")
    return {*now, *(tie.club for tie in before)}


def _is_shown(page):
    return page and page.is_html and page.status == 200 and not page.route.startswith("admin:")


@of_every_press
def a_private_club_shows_a_stranger_only_its_name(walk, step):
    page = step.answer
    if not _is_shown(page):
        return
    text = " ".join([words_of(page.root), *page.find("//@href | //@content")])
    if SECRET not in text and "club_id" not in page.named:
        return
    for club in Club.objects.exclude(joining="open").exclude(pk__in=_clubs_of(walk, step)):
        secrets = [club.about] if club.about.startswith(SECRET) else []
        if page.named.get("club_id") == club.pk:
            others = club.members.exclude(user=step.user and step.user.pk).exclude(user=None)
            secrets += [f"/players/{pk}/" for pk in others.values_list("user", flat=True)]
            secrets += [each.get_absolute_url() for each in club.seasons.all()]
            secrets += club.members.exclude(typed_name="").values_list("typed_name", flat=True)
        for secret in filter(text.__contains__, secrets):
            yield Fault(f"{page.route} shows a stranger more of a private club", secret)


@of_every_step
def a_club_has_one_owner(walk, step):
    """It may have none only while it has nobody who could be."""
    if step.before[ties] == step.after[ties]:
        return
    for club in Club.objects.filter(closed_at=None):
        owners = club.members.filter(role="owner")
        able = club.members.filter(status="in", user__is_guest=False)
        had_one = any(tie.club == club.pk and tie.role == "owner" for tie in step.before[ties])
        if owners and not able.filter(role="owner"):
            yield Fault(f"A club's owner is a guest, or is not in it, after {step.kind}")
        if had_one and not owners and able.filter(user__sanctions=None, user__is_active=True):
            yield Fault(f"A club has lost its owner, after {step.kind}")


@of_every_press
def a_members_night_is_only_for_members(walk, step):
    """A place that an organiser has moved to another phone is still a member's."""
    nights = Tournament.objects.filter(members_only=True)
    if not step.only_looked:
        coming = Entry.objects.filter(tournament__in=nights.filter(ended_at=None))
        if coming.filter(status__in=Entry.IN).exclude(member__status="in").exists():
            yield Fault(f"A stranger is entered in a members' night, after {step.kind}")
    if _is_shown(step.answer) and (night_id := step.answer.named.get("tournament_id")):
        shut = nights.filter(pk=night_id).exclude(club__in=_clubs_of(walk, step))
        user = walk.village.users.get(step.person)
        if shut.exclude(entries__user=user.pk if user else 0).exists():
            yield Fault(f"{step.answer.route} shows a members' night to a {step.role}")


@of_every_step
def a_season_matches_a_recount(walk, step):
    is_unchanged = all(step.before[each] == step.after[each] for each in (ties, tournaments))
    if is_unchanged and "season" not in step.kind:
        return
    for season in Season.objects.select_related("club"):
        shown = {row.member.pk: (row.rank, row.points) for row in tables.of(season).rows}
        if shown != (counted := _recount(season)):
            yield Fault("A season's table differs from a count", f"{shown} and {counted}")


def _recount(season):
    """Each scores the share of the night's field that they beat, with half for every tie."""
    earned = defaultdict(list)
    for night in season.club.nights.filter(status="over").exclude(began_at=None):
        if (
            season.first_day
            <= night.began_at.astimezone(season.club.zone).date()
            <= season.last_day
        ):
            field = list(night.entries.exclude(rank=None).select_related("member"))
            for entry in field:
                halves = sum(
                    1 if each.rank == entry.rank else 2 * (each.rank > entry.rank) for each in field
                )
                earned[entry.member].append(round(Fraction(50 * halves, len(field)), 1))
    totals = {
        member.pk: sum(sorted(points)[-season.best :])
        for member, points in earned.items()
        if member and not (member.status == "removed" and member.since < season.ends_at)
    }
    return {
        pk: (1 + sum(n > total for n in totals.values()), total) for pk, total in totals.items()
    }
