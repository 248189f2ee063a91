"""A club's channel, at a stand-in on loopback, and the texts that its people pass on."""

from django.urls import reverse

from games.models import Member, PodiumLink

from ..habits import follow, press_anything, somebody
from .registry import episode


def _at_their_club(walk):
    """Someone who runs a club, on its page. They make one if nobody does."""
    people = {user.pk: person for person, user in walk.village.users.items()}
    running = Member.objects.running().filter(user__in=people, club__closed_at=None)
    if not running.exists() and (founder := somebody(walk, "player")):
        walk.open(founder, reverse("new_club"))
        follow(walk, founder, "POST new_club", chosen={"name": "@everyone *Orcs*"})
    has_played = running.filter(club__nights__entries__rank=1)
    if tie := (has_played or running).order_by("pk").last():
        walk.open(people[tie.user_id], tie.club.get_absolute_url())
        return people[tie.user_id]
    return None


@episode(weight=1)
def connect_a_channel(walk):
    organiser, service = _at_their_club(walk), walk.village.messenger
    if organiser and follow(walk, organiser, "GET club_settings", "GET club_webhook"):
        address = walk.dice.choice((service.discord, service.slack))
        follow(walk, organiser, "POST club_webhook", chosen={"address": address})
        walk.wait(minutes=1)
        service.answers = walk.dice.choice(([], [], [(404, {})], [(503, {})], [(400, {})]))
        follow(walk, organiser, "POST test_webhook")
        press_anything(walk, organiser, where="ancestor::main")


@episode(weight=1)
def share_a_podium(walk):
    organiser = _at_their_club(walk)
    if organiser and follow(walk, organiser, "GET share_club"):
        follow(walk, organiser, "POST link_podium")
        if link := PodiumLink.objects.order_by("pk").first():
            walk.open(somebody(walk, but=(organiser,)), link.get_absolute_url())
        if walk.dice.random() < 0.5:
            follow(walk, organiser, "POST unlink_podium")
