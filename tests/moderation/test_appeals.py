from datetime import timedelta

import pytest

from games.models import Action, Report
from games.moderation.cases import Case
from tests.accounts.steps import device_of
from tests.moderation.cases import moderator
from tests.tables import sanction, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def appeal(against, note="It was my <b>brother"):
    return device_of(against.user).post(
        f"/standing/{against.pk}/appeal/", {"note": note}, follow=True
    )


def decide(page, action):
    data = {"actions": action, "reason": "We looked again", "seen": 0}
    assert device_of(moderator()).post(f"/admin/games/{page}/decide/", data).status_code == 302


def status_of(name):
    return device_of(user(name)).get("/standing/").text


@pytest.mark.parametrize(
    ("kind", "lift"), [("mute", "unmute"), ("suspension", "unsuspend"), ("ban", "unban")]
)
def test_an_appeal_joins_the_queue_and_can_be_granted(kind, lift):
    assert "waiting for a moderator" in appeal(sanction("Bo", kind)).text
    report, warden = Report.objects.get(), device_of(moderator())
    assert "It was my &lt;b&gt;brother" in warden.get("/admin/games/report/").text
    assert "Rudeness" in warden.get(f"/admin/games/report/{report.pk}/change/").text
    assert Case.of_report(report).actions_for(moderator()) == [Action.DISMISS, lift]
    decide(f"report/{report.pk}", lift)
    assert "no limits on your account" in status_of("Bo")
    assert (Report.objects.get().status, user("Bo").notices.get().kind) == ("upheld", lift)


def test_one_that_is_turned_down_is_explained_and_cannot_be_made_again():
    ban = sanction("Bo", "ban")
    appeal(ban), appeal(ban, "A second tap")
    decide(f"report/{Report.objects.get().pk}", "dismiss")
    page = appeal(ban, "Once more").text
    assert "turned down" in page and "We looked again" in page and "/appeal/" not in page
    assert Report.objects.get().note == "It was my <b>brother"


def test_each_sanction_has_its_own_and_a_lift_from_the_players_page_answers_it():
    appeal(sanction("Bo", "mute")), appeal(sanction("Bo", "ban"))
    decide(f"player/{user('Bo').pk}", "unban")
    statuses = dict(Report.objects.values_list("sanction__kind", "status"))
    assert statuses == {"mute": "open", "ban": "upheld"}


def test_one_that_time_has_overtaken_can_only_be_closed(clock):
    appeal(sanction("Bo", "mute", clock.now + timedelta(hours=1)))
    clock.advance(hours=2)
    assert Case.of_report(Report.objects.get()).actions_for(moderator()) == [Action.UPHOLD]


def test_there_is_no_appeal_without_words_or_for_another_or_as_a_report():
    ban, ada = sanction("Bo", "ban"), device_of(user("Ada"))
    assert set(appeal(ban, " ").context["form"].errors) == {"note"}
    ada.post(f"/standing/{ban.pk}/appeal/", {"note": "Let him off"})
    ada.post(f"/players/{ban.user_id}/report/", {"category": "appeal"})
    assert not Report.objects.exists()
