"""Staff have their own powers and no others, and a block holds."""

from accounts.models import Block, SiteSettings, User
from games.models import Entry, Match, Seat

from ..people import is_barred
from .registry import Fault, fact, of_every_step


@fact
def staff(walk):
    return set(User.objects.filter(is_staff=True).values_list("pk", flat=True))


@fact
def staff_in_play(walk):
    """Pairs of a member of staff's id, and the id of a match that they are playing."""
    seats = Seat.objects.filter(user__is_staff=True, match__status=Match.Status.PLAYING)
    return set(seats.values_list("user", "match"))


@fact
def removed_entries(walk):
    return set(Entry.objects.filter(status=Entry.Status.REMOVED).values_list("pk", flat=True))


@fact
def site_settings(walk):
    return SiteSettings.objects.values("sign_ups", "guests", "name", "sign_up_code").first()


@fact
def seats_of_guests(walk):
    return set(Seat.objects.filter(user__is_guest=True).values_list("pk", flat=True))


@of_every_step
def only_a_player_in_good_standing_is_made_staff(walk, step):
    for user in User.objects.filter(pk__in=step.after[staff] - step.before[staff]):
        if user.is_guest or is_barred(user):
            yield Fault(f"A guest or a barred player is made staff, by {step.kind}", str(user))


@of_every_step
def a_moderator_has_no_power_over_staff_or_rivals(walk, step):
    if not (step.role == "moderator" and step.kind.startswith("POST admin:")):
        return
    ended = {match_id for _, match_id in step.before[staff_in_play] - step.after[staff_in_play]}
    if ended:
        yield Fault(f"A moderator ends a match that staff are playing, by {step.kind}")
    removed = Entry.objects.filter(
        pk__in=step.after[removed_entries] - step.before[removed_entries]
    )
    own = step.user.entries.filter(status__in=Entry.IN).values("tournament")
    if removed.filter(tournament__in=own).exists():
        yield Fault(f"A moderator removes their own rival from a tournament, by {step.kind}")


@of_every_step
def saving_settings_changes_only_what_was_edited(walk, step):
    before, after = step.before[site_settings], step.after[site_settings]
    for name in before if before and after else ():
        if before[name] != after[name] and name not in step.filling.changed:
            yield Fault("Saving the site's settings undoes a later change", name)


@of_every_step
def a_block_holds_against_the_same_browser(walk, step):
    new = step.after[seats_of_guests] - step.before[seats_of_guests]
    for seat in Seat.objects.filter(pk__in=new, user=walk.village.users.get(step.person)):
        others = seat.match.seats.values("user")
        blocks = Block.objects.filter(
            blocker__in=others, blocked__in=walk.accounts_used[step.person]
        )
        if seat.match.origin != Match.Origin.TOURNAMENT and blocks.exists():
            yield Fault("A blocked player sits with the blocker, as a guest in the same browser")
