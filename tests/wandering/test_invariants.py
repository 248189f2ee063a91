"""Each invariant can fail. For each, the site is spoilt in one way, and a short walk notices."""

import logging
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.core.mail import EmailMessage
from django.http import Http404, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect, render

from accounts import one_time_keys
from accounts.models import SiteSettings, User
from games import clock, tasks
from games.history.awards import Award, Feat
from games.models import (
    Battle,
    DailyTry,
    Entry,
    Match,
    Notification,
    Placing,
    Rating,
    Rush,
    Seat,
    Tournament,
)
from games.notifications import unsubscribing, wording
from games.ratings.leaderboard import Leaderboard
from games.rooms import waiting
from games.tournaments import entering, handing_over, organising, running, stage, stopping
from tests.solo.alone import FIRST_DAY, set_puzzles
from tests.tables import open_table, owner_chooses, sanction, start_table, user
from tests.tournaments.evenings import announced, in_play, started, win

from . import club_spoilers  # noqa: F401
from .episodes.accounts import log_out_from_the_lobby
from .episodes.alone import rush
from .habits import follow, from_the_lobby, go_to_table, press_the_main_button
from .invariants import earned, registry
from .logbook import FaultFound, Logbook
from .machine import replay, wander
from .spoiling import SPOILERS, answering, meanwhile, spoils
from .village import Village
from .walk import Walk


def read_the_rules(walk, name="Ada"):
    from_the_lobby(walk, walk.village[name], "GET rules")


def new_guest(walk, name="Ivy"):
    person = walk.village[name]
    from_the_lobby(walk, person, "POST play_as_guest", chosen={}, where="@name")
    return person, walk.village.users[person]


def settle_unplayed(walk, spoil=lambda match: None, **options):
    """Ada wins a match in which nobody has moved."""
    match = start_table(2, **options).match
    go_to_table(walk, walk.village["Bo"], match.id)
    follow(walk, walk.village["Bo"], "MOVE resign")
    with meanwhile(walk, lambda: (tasks.sweep(), tasks.settle(match.id), spoil(match))):
        walk.wait(seconds=1)


@spoils("no_server_error")
def _(walk):
    with answering("/rules/", lambda request: 1 / 0):
        read_the_rules(walk)


@spoils("no_error_is_logged")
def _(walk):
    with patch.object(tasks, "sweep_matches", lambda: logging.getLogger("games").error("Oh")):
        walk.wait(seconds=1)


@spoils("no_offer_leads_to_an_error_page")
def _(walk):
    def gone(request):
        raise Http404

    with answering("/rules/", gone):
        read_the_rules(walk)


@spoils("no_offer_is_refused")
def _(walk):
    match, ada = open_table(2), walk.village["Ada"]
    go_to_table(walk, ada, match.id)
    match.seats.exclude(user=user("Ada")).delete()
    follow(walk, ada, "POST start")


@spoils("no_offer_is_for_somebody_else")
def _(walk):
    new_guest(walk)
    with answering("/rules/", lambda request: redirect("friends")):
        read_the_rules(walk, "Ivy")


@spoils("no_press_goes_round_in_circles")
def _(walk):
    with answering("/rules/", lambda request: redirect("rules")):
        read_the_rules(walk)


@spoils("a_refusal_shows_a_way_on")
def _(walk):
    with answering("/rules/", lambda request: HttpResponseNotFound("No")):
        walk.open(walk.village["Ada"], "/rules/")


@spoils("a_promised_seat_is_given")
def _(walk):
    walk.open(walk.village["Ivy"], f"/join/{open_table(1, seat_count=2).code}/")
    with patch.object(waiting, "join"):
        press_the_main_button(walk, walk.village["Ivy"])


@spoils("no_table_waits_for_someone_who_cannot_come")
def _(walk):
    start_table(2)
    sanction("Bo", "ban")
    walk.wait(seconds=1)


@spoils("no_tournament_waits_for_someone_who_cannot_come")
def _(walk):
    announced(1)
    sanction("Player 0", "ban")
    walk.wait(seconds=1)


@spoils("no_series_dies_untold")
def _(walk):
    announced(1, starts_at=clock.now() + timedelta(minutes=1), weekly=True)
    walk.wait(seconds=1)
    with patch.object(running.series, "carry_on"):
        walk.wait(minutes=40)


@spoils("the_name_of_a_guest_who_left_is_free")
def _(walk):
    person, guest = new_guest(walk)
    log_out_from_the_lobby(walk, person)
    guest.save()
    walk.wait(seconds=1)


@spoils("nothing_is_overdue")
def _(walk):
    start_table(2)
    Match.objects.update(deadline=clock.now() - timedelta(minutes=1))
    with patch.object(tasks, "sweep_matches"):
        walk.wait(seconds=1)


@spoils("no_notice_is_out_of_date")
def _(walk):
    match = start_table(2).match
    user("Cy").notifications.create(
        match=match, kind=Notification.Kind.INVITATION, due_at=clock.now()
    )
    with (
        patch.object(wording, "of", lambda each: wording.Story(each, sender="Ada")),
        patch("games.notifications.queue._is_pestering", return_value=False),
    ):
        walk.wait(seconds=70)


@spoils("no_rank_without_play")
def _(walk):
    with patch.object(Leaderboard, "ranked", lambda board: Rating.objects.all()):
        settle_unplayed(walk, lambda match: user("Cy").ratings.get_or_create(pace="live"))


@spoils("no_points_without_play")
def _(walk):
    def pay(match):
        rating, _ = user("Ada").ratings.get_or_create(pace="live")
        change = {"before": 1500, "after": 1522, "sigma_factor": 1, "public": True}
        rating.changes.get_or_create(seat=match.seats.first(), ended_at=clock.now(), **change)

    settle_unplayed(walk, pay)


@spoils("no_trophy_without_play")
def _(walk):
    night = announced(0)
    entry = night.entries.create(user=user("Bo"), rank=1)
    page = f'<ul id="trophies"><a href="{night.get_absolute_url()}"><i class="trophy"></i></a></ul>'
    with answering("/players/1/", lambda request, user_id: HttpResponse(page)):
        walk.open(walk.village["Ada"], f"/players/{entry.user_id}/")


@spoils("a_tournaments_page_says_where_it_stands")
def _(walk):
    with patch.object(stage, "of", lambda overview: stage.Stage("It was called off.")):
        walk.open(walk.village["Ada"], announced(0).get_absolute_url())


@spoils("a_tournaments_page_says_where_its_reader_stands")
def _(walk):
    with patch("games.tournaments.screen._next_step", return_value={"step": "stay"}):
        walk.open(walk.village["Ada"], announced(0).get_absolute_url())


@spoils("a_table_tells_a_removed_player_so")
def _(walk):
    night = announced(3)
    entering.enter(night.id, user("Bo")), organising.start_round(night.id, 1), running.run(night.id)
    night.entries.filter(user=user("Bo")).update(status=Entry.Status.REMOVED)
    go_to_table(walk, walk.village["Bo"], user("Bo").seats.get().match_id)


@spoils("no_card_moves_while_the_clocks_are_stopped")
def _(walk):
    stopping.stop(started(4).id)
    with patch.object(stopping, "pass_on"):
        walk.wait(seconds=1), walk.wait(seconds=40)


@spoils("every_page_leads_a_dealt_entrant_to_their_table")
def _(walk):
    night = announced(3)
    entering.enter(night.id, user("Bo")), organising.start_round(night.id, 1), running.run(night.id)
    with patch("games.people.calls.of", return_value={}):
        read_the_rules(walk, "Bo")


@spoils("a_tournaments_match_leads_back_and_offers_no_rematch")
def _(walk):
    match = start_table(2).match
    Match.objects.update(origin=Match.Origin.TOURNAMENT, settled_at=clock.now())
    with answering(match.get_absolute_url(), lambda request, **route: render(request, "base.html")):
        go_to_table(walk, walk.village["Bo"], match.id)


@spoils("standings_match_an_independent_count")
def _(walk):
    night = started(4)
    win(*in_play(night))
    Placing.objects.filter(place=1).update(place=5)
    walk.wait(seconds=1)


@spoils("nobody_is_dealt_in_on_terms_that_they_did_not_accept")
def _(walk):
    night, bo = announced(3), walk.village["Bo"]
    walk.open(bo, night.get_absolute_url())
    follow(walk, bo, "POST enter_tournament")
    Tournament.objects.update(options={"rated": True}, next_round_at=clock.now())
    walk.wait(seconds=1)


@spoils("no_award_without_play")
def _(walk):
    with patch.object(earned, "awards", lambda match: [Award(Feat.RAIDER, (0,), 3)]):
        settle_unplayed(walk)


@spoils("medals_are_the_awards_of_their_matches")
def _(walk):
    given = {"user": user("Ada"), "public": True, "medals": "raider"}
    settle_unplayed(walk, lambda match: match.tallies.get_or_create(**given))


@spoils("no_star_without_play")
def _(walk):
    settle_unplayed(
        walk, lambda match: Battle.objects.get_or_create(match=match, user=user("Ada"), stars=1)
    )


@spoils("no_rush_is_answered_faster_than_people_can")
def _(walk):
    with patch("games.solo.rush.answer", lambda *_: Rush.objects.update(answers="G" * 99)):
        rush(walk)


@spoils("nobody_is_forgotten")
def _(walk):
    new_guest(walk)
    Session.objects.all().delete()
    read_the_rules(walk)
    User.objects.filter(is_guest=True).delete()
    walk.wait(seconds=1)


@spoils("logging_in_resigns_nothing")
def _(walk):
    person, guest = new_guest(walk, "Hal")
    from_the_lobby(walk, person, "GET account_login")
    with meanwhile(walk, lambda: Seat.objects.filter(user=guest).update(resigned=True)):
        follow(walk, person, "POST account_login", chosen={})


@spoils("a_puzzle_in_hand_survives_a_reload")
def _(walk):
    ada = walk.village["Ada"]
    set_puzzles()
    from_the_lobby(walk, ada, "GET daily", "POST daily")
    DailyTry.objects.update(puzzle=FIRST_DAY - 1)
    with patch("games.solo.daily.current", return_value=None):
        walk.open(ada, "/daily/")


@spoils("mail_to_an_old_address_has_no_power")
def _(walk):
    link, ada = unsubscribing.link(user("Ada")), walk.village["Ada"]
    walk.open(ada, link, mail=EmailMessage(to=["old@village.example"]))
    follow(walk, ada, "POST unsubscribe")


@spoils("only_a_player_in_good_standing_is_made_staff")
def _(walk):
    User.objects.filter(username="Gil").update(is_staff=True)
    walk.wait(seconds=1)


@spoils("a_moderator_has_no_power_over_staff_or_rivals")
def _(walk):
    night, mo = announced(2), walk.village["Mo"]
    night.entries.create(user=user("Mo"), status=Entry.Status.PRESENT)
    rival = night.entries.filter(user__username="Player 0")
    walk.open(mo, "/admin/games/entry/")
    with meanwhile(walk, lambda: rival.update(status=Entry.Status.REMOVED)):
        follow(walk, mo, "POST admin:games_entry_changelist", chosen={"_selected_action": []})


@spoils("saving_settings_changes_only_what_was_edited")
def _(walk):
    owner_chooses(sign_ups="closed")
    walk.open(walk.village["Oona"], "/admin/accounts/sitesettings/")
    with meanwhile(walk, lambda: SiteSettings.objects.update(sign_ups="open")):
        follow(walk, walk.village["Oona"], "POST admin:accounts_sitesettings_change", chosen={})


@spoils("a_block_holds_against_the_same_browser")
def _(walk):
    flo, match = walk.village["Flo"], open_table(1, seat_count=2)
    log_out_from_the_lobby(walk, flo)
    _, guest = new_guest(walk, "Flo")
    match.seats.create(user=guest, position=1)
    walk.open(flo)


@spoils("a_guest_is_on_one_phone")
def _(walk):
    ivy, _ = new_guest(walk)
    walk.village["Flo"].browser.cookies = ivy.double().browser.cookies
    walk.open(walk.village["Flo"])


@spoils("a_place_goes_to_a_new_phone_only_in_plain_sight")
def _(walk):
    (_, guest), night = new_guest(walk), announced(0)
    entering.enter(night.id, guest)
    key = handing_over.new_key(night.entries.get(), user("Ada"))
    (new := walk.village["Flo"]).browser.cookies.clear()
    walk.open(new, one_time_keys.path("new_phone", key))
    with meanwhile(walk, lambda: night.entries.update(handovers=[])):
        follow(walk, new, "POST new_phone", chosen={})


@spoils("only_real_tables_seat_people_with_no_phone_and_none_seats_anyone_elsewhere")
def _(walk):
    started(4).entries.update(no_phone=True)
    walk.wait(seconds=1)


@pytest.fixture
def walk(db):
    with Village() as village:
        yield Walk(village, Logbook(keep_going=True))


def test_every_invariant_has_a_spoiler():
    invariants = (*registry.OF_PRESSES, *registry.OF_STEPS, *registry.OF_NOTICES)
    assert {each.__name__ for each in invariants} == set(SPOILERS)


@pytest.mark.parametrize("invariant", SPOILERS)
def test_an_invariant_notices_a_spoilt_site(walk, invariant):
    SPOILERS[invariant](walk)

    assert invariant in walk.logbook.broken


@pytest.mark.parametrize(("path", "deed"), [("/", "opens /"), ("/privacy/", "tries “Privacy”")])
def test_a_failure_tells_its_story_and_how_to_replay_it(transactional_db, path, deed):
    with answering(path, lambda request, **route: 1 / 0):
        with pytest.raises(FaultFound) as first:
            wander(Logbook(), 0)
        told = str(first.value)
        with pytest.raises(FaultFound) as again:
            replay(Logbook(), told.partition("WANDER_REPLAY='")[2].partition("'")[0])

    assert "ZeroDivisionError" in told and deed in told
    assert str(again.value) == told
