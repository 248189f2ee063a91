"""Friends, blocks and reports."""

from django.urls import reverse

from ..habits import PLAYERS, everybody, follow, go_to_table, press_anything, press_the_main_button
from .accounts import log_out_from_the_lobby
from .registry import episode
from .tables import open_a_table, pick_a_table


@episode(weight=1)
def quarrel(walk):
    """At a table, one reports another's words and blocks them. They come back as a guest."""
    match_id, people = pick_a_table(walk, walk.dice.choice(("waiting", "playing")))
    if len(people) < 2:
        return
    rude, offended = walk.dice.sample(people, 2)
    profile = reverse("profile", args=[walk.village.users[rude].pk])
    go_to_table(walk, rude, match_id)
    follow(walk, rude, "POST say", chosen={})
    go_to_table(walk, offended, match_id)
    follow(walk, offended, "GET report_message", "POST report_message", chosen={})
    walk.open(offended, profile)
    follow(walk, offended, "POST block")
    if link := open_a_table(walk, offended, seats="3"):
        log_out_from_the_lobby(walk, rude)
        walk.open(rude, link)
        press_the_main_button(walk, rude)


@episode(weight=3)
def meet(walk):
    """One looks at another's profile and does something about them. The other may answer."""
    pair = everybody(walk, "guest", *PLAYERS)[:2]
    if len(pair) < 2:
        return
    profile = reverse("profile", args=[walk.village.users[pair[1]].pk])
    deeds = (
        ["POST block"],
        ["POST block", "POST unblock"],
        ["POST add_friend"],
        ["POST challenge"],
        ["GET report_player", "POST report_player"],
    )
    for deed in walk.dice.sample(deeds, 2):
        walk.open(pair[0], profile)
        follow(walk, pair[0], *deed)
    walk.wait(seconds=walk.dice.choice((1, 70)))
    walk.open(pair[1])
    if not follow(walk, pair[1], "POST decline or POST join"):
        follow(walk, pair[1], "GET friends or GET inbox")
    press_anything(walk, pair[1], where="ancestor::main")
