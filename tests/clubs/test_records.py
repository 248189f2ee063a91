"""Taking over a record, and putting a typed name right."""

import pytest
from django.apps import apps
from django.urls import reverse

from accounts.models import Block, User
from games.clubs import adopting, membership, takeovers, typed_names
from games.models import AuditEntry, RealTable, Takeover
from games.tournaments import by_name, entering, organising, real_tables, running
from tests.guests.phones import guest_phone
from tests.guests.steps import whose
from tests.moderation.cases import logged, notices_of
from tests.seasons.ranks import season_of, table_of
from tests.tables import guest, refusal, sanction, start_table, user
from tests.tournaments.evenings import announced
from tests.tournaments.weeks import play_out, told

from .founding import founded, joined
from .nights import begun, planned

pytestmark = pytest.mark.usefixtures("db", "clock")

ASKED, APPROVED = "Someone asks to take over a record", "The record that you asked for is yours"
DECLINED = "Your request for a record was declined"
REAL = {"real_table_count": 100, "round_count": 1, "has_final": False}


def dealt(night, *names):
    """Each name is that of an account if there is one, and is otherwise typed in."""
    accounts = User.objects.filter(username__in=names)
    for account in accounts:
        entering.enter(night.id, account)
    by_name.add(night.id, [name for name in names if not accounts.filter(username=name)])
    organising.start_round(night.id, 1)
    running.run(night.id)
    return night


def finish(night, *names):
    table = RealTable.objects.get(round__tournament=night)
    places = [names.index(seat.entry.name) + 1 for seat in real_tables.seats_of(table)]
    real_tables.send_in(table.id, user("Ada"), places)
    running.run(night.id)
    night.refresh_from_db()
    assert night.is_over
    return night


def held(club, *names):
    """At one real table, where they finish in that order."""
    return finish(dealt(planned(club, **REAL), *names), *names)


def page(venue):
    return reverse(f"{venue._meta.model_name}_records", args=[venue.pk])


def record(venue, name):
    return next(each for each in typed_names.records(venue) if each.name == name)


def ask(venue, asker, name):
    takeovers.ask(venue, record(venue, name).pk, user(asker))
    return user(asker).takeovers.latest("pk").pk


def take_over(venue, asker, name):
    takeovers.approve(venue, ask(venue, asker, name), user("Ada"))


def offered(venue, name):
    return {each.name for each in takeovers.on_offer(venue, user(name))}


def ranking(night):
    return [each.name for each in night.entries.exclude(rank=None).order_by("rank")]


def renamed(table, old, new):
    return [row.replace(old, new) for row in table]


def test_of_two_who_ask_for_a_name_one_gets_its_nights_season_and_title(ada, browser_of):
    season = season_of(club := founded("Bo", "Cy"))
    nights = [held(club, "Robert", "Uma", "Yan", "Zoe"), held(club, "Uma", "Robert", "Yan", "Cy")]
    robert, before = record(club, "Robert"), table_of(season)
    season.champions.create(member=robert)
    for name in ("Bo", "Bo", "Cy"):
        browser_of(name).post(page(club), {"record": robert.pk})
    assert Takeover.objects.count() == 2 and told(user("Ada")).count(ASKED) == 1
    assert "Requests for a record: 2" in ada.get(club.get_absolute_url()).text
    assert ada.get(page(club)).text.count("Both have played on the same night") == 1

    bos, cys = ({"approve": user(name).takeovers.get().pk} for name in ("Bo", "Cy"))
    assert browser_of("Bo").post(page(club), bos).status_code == 403
    for press in (bos, bos, cys):
        ada.post(page(club), press)

    assert sorted(table_of(season)) == sorted(renamed(before, "Robert", "Bo"))
    assert [ranking(night).index("Bo") for night in nights] == [0, 1]
    assert season.champions.get().member.user == user("Bo")
    assert APPROVED in told(user("Bo")) and DECLINED in told(user("Cy"))
    assert ASKED not in told(user("Ada"))
    entry = AuditEntry.objects.get(action="take_over")
    assert (entry.moderator_name, entry.player_name) == ("Ada", "Bo")


def test_where_both_played_a_night_the_askers_own_result_counts_and_nobody_moves():
    season = season_of(club := founded("Bo"))
    night = held(club, "Robert", "Uma", "Yan", "Bo")
    take_over(club, "Bo", "Robert")
    assert ranking(night) == ["Robert", "Uma", "Yan", "Bo"]
    assert table_of(season) == ["1 Uma 62.5", "2 Yan 37.5", "3 Bo 12.5"]
    assert typed_names.erase(night, record(night, "Robert").pk, user("Ada"))


def test_a_name_taken_over_during_a_night_keeps_its_chair_and_needs_no_second():
    season = season_of(club := founded("Bo"))
    night = dealt(planned(club, **REAL), "Robert", "Uma", "Yan", "Zoe")
    night.entries.create(user=user("Bo"), status="out")
    take_over(club, "Bo", "Robert")
    assert not night.entries.get(user=user("Bo")).has_phone
    finish(night, "Bo", "Uma", "Yan", "Zoe")
    assert table_of(season)[0] == "1 Bo 87.5"


def test_with_no_club_it_is_the_one_entry(ada, browser_of):
    names = ("Robert", "Uma", "Yan", "Cy")
    user("Cy")
    first, second = (finish(dealt(announced(0, **REAL), *names), *names) for _ in range(2))
    bo = browser_of("Bo")
    assert page(first) in bo.get(first.get_absolute_url()).text and not offered(first, "Cy")
    for answer, heard in (("decline", DECLINED), ("approve", APPROVED)):
        bo.post(page(first), {"record": record(first, "Robert").pk})
        assert ASKED in told(user("Ada"))
        ada.post(page(first), {answer: Takeover.objects.get().pk})
        assert told(user("Bo"))[0] == heard
    assert (ranking(first)[0], ranking(second)[0]) == ("Bo", "Robert")


def test_a_request_follows_its_tournament_into_a_club():
    names, club = ("Robert", "Uma", "Yan", "Zoe"), founded()
    night = finish(dealt(announced(0, **REAL), *names), *names)
    request = ask(night, "Bo", "Robert")
    adopting.adopt(club.id, night.id, user("Ada"))
    takeovers.approve(club, request, user("Ada"))
    assert user("Bo").memberships.get().entries.get().rank == 1


def test_a_guest_on_a_new_phone_gets_their_record_and_name_and_nothing_private(clock):
    old_phone, new_phone = guest_phone("Abe"), guest_phone("Abe 2")
    old, new, club = whose(old_phone), whose(new_phone), founded("Abe", "Abe 2", "Bo", "Cy")
    season, private = season_of(club), start_table(names=("Abe", "Bo"), visibility="private")
    play_out(begun(club, "Abe", "Ada", "Bo", "Cy"), clock)
    tonight = begun(club, "Abe", "Ada", "Bo", "Cy")
    request = ask(club, "Abe 2", "Abe")
    assert refusal(takeovers.approve, club, request, user("Ada")) == "record_in_play"
    play_out(tonight, clock)
    before, seats = table_of(season), old.seats.count()
    sanction("Abe", "mute")
    Block.objects.create(blocker=user("Dee"), blocked=old)

    takeovers.approve(club, request, user("Ada"))

    assert table_of(season) == before and user("Abe") == whose(new_phone) == new
    assert (old.seats.count(), new.seats.count()) == (seats, 0)
    assert new_phone.get(f"/tables/{private.id}/").status_code == 404
    assert new_phone.get(tonight.get_absolute_url()).status_code == 200
    assert new.sanctions.get().kind == "mute" and user("Dee").blocks.filter(blocked=new)
    assert whose(old_phone) == old and not old.memberships.current()
    assert notices_of(whose(old_phone).username) == [("take_over", "")]


def test_no_account_ban_or_removal_is_on_offer_and_each_is_checked_again_at_the_answer():
    guests = [guest(name).username for name in ("Pip", "Tam", "Wren")]
    club = founded("Bo", "Cy", *guests)
    held(club, *guests, "Cy"), held(club, "Uma", "Yan", "Zoe", "Cy")
    assert offered(club, "Bo") == {*guests, "Uma", "Yan", "Zoe"}
    changes = {
        "Pip": lambda: User.objects.filter(username="Pip").update(is_guest=False),
        "Tam": lambda: sanction("Tam", "ban"),
        "Wren": lambda: membership.remove(club.id, record(club, "Wren").pk, user("Ada")),
        "Uma": lambda: membership.remove(club.id, record(club, "Bo").pk, user("Ada")),
    }
    for name, change in changes.items():
        request = ask(club, "Bo", name)
        change()
        assert name not in offered(club, "Bo")
        assert refusal(takeovers.approve, club, request, user("Ada")) == "record_gone"
    assert "take_over" not in logged()


def test_a_name_is_respelt_and_merged_on_every_night(ada):
    season = season_of(club := founded())
    first, second = held(club, "Jon", "Uma", "Yan", "Zoe"), held(club, "Uma", "John", "Yan", "Zoe")
    jon = f"{page(club)}?name={record(club, 'Jon').pk}"
    for taken in ("uma", "Ada", "Admin", "", "\u200b"):
        assert "Choose another" in ada.post(jon, {"spelling": taken}).text
    ada.post(jon, {"spelling": "Jón"})
    assert ranking(first)[0] == "Jón"
    for _tap in range(2):
        ada.post(jon, {"same_as": record(club, "John").pk})
    assert (ranking(first)[0], ranking(second)[1]) == ("John", "John")
    assert "1 John 150.0" in table_of(season) and logged().count("merge_names") == 1
    sanction("Ada", "mute")
    assert refusal(typed_names.respell, club, record(club, "Uma").pk, "Ha", user("Ada")) == "muted"


def test_an_erased_name_is_stored_nowhere_and_its_place_stays(ada):
    season = season_of(club := founded())
    joined(club, "Bo")
    held(club, "Zelpha", "Uma", "Yan", "Zoe")
    by_name.add((coming := planned(club)).id, ["Zelpha"])
    ask(club, "Bo", "Zelpha")
    before = table_of(season)
    ada.post(f"{page(club)}?name={record(club, 'Zelpha').pk}", {"erase": ""})
    assert table_of(season) == renamed(before, "Zelpha", "Former player")
    assert not any("Zelpha" in str([*each._base_manager.values()]) for each in apps.get_models())
    assert not (coming.entries.get().is_in or Takeover.objects.exists())
    assert "erase_name" in logged()
