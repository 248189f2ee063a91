"""Pressing whatever there is, and following links from outside the site."""

import re

from django.core import mail

from ..habits import everybody, press_anything, press_the_main_button, somebody
from ..pages import ADDRESS
from .registry import episode


@episode(weight=10)
def roam(walk):
    person = somebody(walk)
    for _ in range(walk.dice.randint(3, 8)):
        press_anything(walk, person)


@episode(weight=4)
def old_tab(walk):
    for person in [each for each in everybody(walk) if each.tabs][:3]:
        press_anything(walk, person, walk.dice.choice(person.tabs))


@episode(weight=5)
def shared_link(walk):
    """It may be long out of date by now."""
    for person in everybody(walk)[:2] if walk.links else ():
        walk.open(person, walk.dice.choice(walk.links[-4:]))
        press_the_main_button(walk, person)
        press_anything(walk, person)


@episode(weight=3)
def read_mail(walk):
    walk.wait(minutes=6)  # mail is held back for a few minutes
    for person in everybody(walk):
        follow_a_mailed_link(walk, person)


def follow_a_mailed_link(walk, person, latest=False):
    # Several are sent side by side, so the outbox's own order would not replay.
    theirs = [each for each in mail.outbox if each.to[0].endswith(person.address)]
    if not theirs:
        return
    message = theirs[-1] if latest else walk.dice.choice(sorted(theirs, key=lambda each: each.body))
    if links := re.findall(rf"{ADDRESS}/\S*", message.body):
        walk.open(person, links[0] if latest else walk.dice.choice(links), mail=message)
        press_the_main_button(walk, person)
