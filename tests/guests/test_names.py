"""A guest's name: changing it, and who may have it once they have gone."""

import pytest
from django.test import Client

from accounts.models import User
from games import tasks
from games.models import Action, Report
from games.moderation import audit
from tests.accounts.steps import errors, sign_up, who
from tests.guests.steps import keep, log_out, seated_guest, take_seat, whose
from tests.tables import open_table, sanction, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def rename(client, name):
    return client.post("/accounts/name/", {"username": name})


def test_a_guest_changes_their_name_at_the_table_too(playing):
    table, pip = playing
    assert errors(rename(pip, "ADA")) == errors(rename(pip, "Grub")) == {"username"}
    rename(pip, " Pippin ")
    assert table.match.names == ["Ada", "Pippin"]
    seated_guest(open_table(1, seat_count=2), "Pip")


def test_but_not_without_end_or_while_muted(playing, clock):
    _, pip = playing
    for number in range(12):
        rename(pip, f"Pip {number}")
    assert who(pip) == "Pip 9"
    clock.advance(hours=2)
    sanction("Pip 9", "mute")
    assert "muted" in rename(pip, "Pip").text and who(pip) == "Pip 9"


def test_nor_back_to_one_that_a_moderator_removed(playing):
    _, pip = playing
    audit.record(user("Warden"), Action.RENAME, whose(pip))
    rename(pip, "Polite")
    assert errors(rename(pip, "Pip")) == errors(keep(pip, "Pip")) == {"username"}


@pytest.mark.parametrize("taker", ["a guest", "an account"])
def test_the_name_of_a_guest_who_has_gone_is_free_and_they_can_be_reported(playing, ada, taker):
    table, pip = playing
    gone = whose(pip)
    log_out(pip)
    assert table.match.names == ["Ada", "Pip"]
    if taker == "a guest":
        take_seat(pip, open_table(1, seat_count=2), "pip")
    else:
        sign_up(pip, "pip")
    assert (who(pip), table.match.names) == ("pip", ["Ada", f"Pip #{gone.pk}"])
    assert f"/players/{gone.pk}/report/" in ada.get(f"/players/{gone.pk}/").text
    ada.post(f"/players/{gone.pk}/report/", {"category": "spam"})
    assert Report.objects.get().player == gone


def test_a_guest_who_is_long_away_keeps_all_but_a_name_that_someone_else_wants(playing, clock):
    table, pip = playing
    quin = seated_guest(open_table(1, seat_count=2), "Quin")
    clock.advance(days=29)
    tasks.tidy()
    assert errors(sign_up(Client(), "Pip")) == {"username"}
    clock.advance(days=2)
    tasks.tidy()
    assert who(quin) == "Quin"
    assert errors(sign_up(Client(), "Quin")) == {"username"}
    sign_up(Client(), "Pip")
    assert who(pip) == table.match.names[1] == f"Pip #{whose(pip).pk}"


def test_a_guest_who_has_gone_is_cleared_after_a_month_unless_a_sanction_lasts(playing, clock):
    log_out(playing[1]), log_out(seated_guest(open_table(1, seat_count=2), "Quin"))
    sanction("Quin", "ban")
    clock.advance(days=31)
    tasks.tidy()
    assert list(User.objects.filter(is_guest=True)) == [user("Quin")]
