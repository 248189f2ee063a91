import pytest
from django.urls import reverse

from accounts.models import Block, Sanction
from games.models import ChatMessage, Match, Report
from games.moderation import evidence
from games.people import chat, deletion
from games.rooms import waiting
from tests.moderation.cases import decide, page_of, reported, say
from tests.people.company import sanction
from tests.tables import Table, open_table, start_table, user

ABUSE = {"category": "abuse"}


def message_url(message):
    return reverse("report_message", args=[message.pk])


def player_url(name, match_id=""):
    return reverse("report_player", args=[user(name).pk], query={"match": match_id})


def words(lines):
    return [line.words for line in lines]


def test_a_message_is_reported_with_the_chat_around_it(ada, monkeypatch):
    monkeypatch.setattr(evidence, "LINES_EITHER_SIDE", 2)
    table = start_table(title="Friday")
    said = [say(table, ("Ada", "Bo")[n % 2], f"line {n}") for n in range(8)]
    say(table, "Cy", "a spectator's aside")
    assert "line 3" in ada.get(message_url(said[3])).text

    thanks = ada.post(message_url(said[3]), ABUSE | {"note": "Again!"}, follow=True)
    assert "The moderators have your report" in thanks.text
    assert f'href="/tables/{table.id}/"' in thanks.text
    report = Report.objects.get()
    assert (report.reporter, report.player, report.note) == (user("Ada"), user("Bo"), "Again!")
    kept = evidence.kept_in(report)
    assert words(kept.chat) == [f"line {n}" for n in range(1, 6)]
    assert (kept.title, kept.seated) == ("Friday", ("Ada", "Bo"))
    assert not user("Bo").notices.exists()


def test_a_player_is_reported_with_their_latest_words_and_titles(ada):
    say(start_table(names=("Bo", "Cy"), title="Toads only"), "Bo", "elsewhere")
    table = start_table()
    say(table, "Ada", "hello")
    say(table, "Bo", "here")
    ada.post(player_url("Bo", table.id), {"category": "name"})
    report = Report.objects.get()
    kept = evidence.kept_in(report)
    assert (report.match_id, kept.titles) == (table.id, ("Toads only",))
    assert (words(kept.chat), words(kept.recent)) == (["hello", "here"], ["elsewhere", "here"])


def test_evidence_outlives_the_chat_the_table_and_both_accounts(mod, clock):
    room = Table(open_table(title="Toad hall").id)
    report = reported("You toad", room, note="So rude")
    clock.advance(days=31)
    chat.forget_old()
    for name in ("Bo", "Ada"):
        deletion.delete_account(user(name))
    assert not ChatMessage.objects.exists() and not Match.objects.exists()

    assert "You toad" in mod.get(reverse("admin:games_report_changelist")).text
    page = mod.get(page_of(report)).text
    for kept in ("You toad", "So rude", "Toad hall", "Bo", "The account has been deleted."):
        assert kept in page
    decide(mod, report, "uphold")


def test_a_second_press_makes_no_second_report(ada):
    message = say(start_table(), "Bo", "You toad")
    for url in 2 * [message_url(message), player_url("Bo")]:
        assert "Thank you" in ada.post(url, ABUSE, follow=True).text
    assert Report.objects.count() == 2


def test_a_player_can_be_reported_afresh_once_it_is_dealt_with(ada, mod):
    ada.post(player_url("Bo"), ABUSE)
    decide(mod, Report.objects.get(), "warn")
    ada.post(player_url("Bo"), ABUSE)
    assert [report.status for report in Report.objects.order_by("pk")] == ["upheld", "open"]


def test_reports_are_limited_for_each_player_and_the_note_is_kept(ada, browser_of):
    for n in range(10):
        assert ada.post(player_url(f"Rival {n}"), ABUSE).status_code == 302
    refused = ada.post(player_url("Bo"), ABUSE | {"note": "A long story"})
    assert refused.status_code == 429
    assert "Try again later" in refused.text and "A long story" in refused.text
    assert Report.objects.count() == 10
    assert browser_of("Cy").post(player_url("Bo"), ABUSE).status_code == 302


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"note": "Kept"}, "category"),
        ({"category": "treason", "note": "Kept"}, "category"),
        (ABUSE | {"note": "Kept" + "x" * 497}, "note"),
    ],
)
def test_a_bad_form_says_why_and_loses_nothing(ada, sent, field):
    response = ada.post(player_url("Bo"), sent)
    assert list(response.context["form"].errors) == [field]
    assert "Kept" in response.text and not Report.objects.exists()


def test_a_note_is_measured_as_the_browser_measured_it(ada):
    ada.post(player_url("Bo"), ABUSE | {"note": "\r\n".join("욕" * 250)})
    assert len(Report.objects.get().note) == 499


def test_nobody_reports_themselves(ada):
    for url in (player_url("Ada"), message_url(say(start_table(), "Ada", "Oops"))):
        assert "You cannot report yourself." in ada.post(url, ABUSE, follow=True).text
    assert not Report.objects.exists()


def test_the_form_shows_no_message_that_its_reader_could_not_read(ada):
    others = {"names": ("Bo", "Cy")}
    unheard = [
        say(start_table(), "Cy", "from the gallery"),
        say(Table(open_table(**others).id), "Bo", "in a waiting room"),
        say(start_table(visibility="private", **others), "Bo", "at a private table"),
        say(start_table(spectators=False, **others), "Bo", "with no spectators"),
        say(start_table(names=("Ada", "Dee")), "Dee", "from behind a block"),
    ]
    Block.objects.create(blocker=user("Dee"), blocked=user("Ada"))
    for message in unheard:
        assert ada.get(message_url(message)).status_code == 404, message
        assert ada.post(message_url(message), ABUSE | {"ticket": "x"}).status_code == 404
    for path in (f"/chat/{10**30}/report/", f"/players/{10**30}/report/"):
        assert ada.get(path).status_code == 404


def test_the_form_does_not_quote_a_hidden_message(ada, mod):
    message = say(start_table(), "Bo", "You toad")
    decide(mod, message, "hide")
    page = ada.get(message_url(message)).text
    assert "already hidden" in page and "You toad" not in page


def test_a_table_that_is_secret_or_unrelated_is_left_out(ada):
    secret = start_table(names=("Bo", "Cy"), visibility="private")
    for match_id in (secret.id, start_table(names=("Ada", "Cy")).id, "\0", "nowhere"):
        assert ada.post(player_url("Bo", match_id), ABUSE).status_code == 302
        assert Report.objects.get().match_id == ""
        Report.objects.all().delete()


def test_blocking_or_being_muted_does_not_stop_a_report(ada):
    message = say(start_table(), "Bo", "You toad")
    Block.objects.create(blocker=user("Ada"), blocked=user("Bo"))
    sanction("Ada", Sanction.Kind.MUTE)
    ada.post(message_url(message), ABUSE)
    assert Report.objects.get().message_id == message.pk


def test_a_host_cannot_stop_a_report_by_kicking(browser_of):
    room, bo = Table(open_table().id), browser_of("Bo")
    message = say(room, "Ada", "You toad")
    ticket = bo.get(message_url(message)).context["ticket"]
    waiting.kick(room.id, user("Ada"), 1)
    sent = ABUSE | {"ticket": ticket}
    assert browser_of("Cy").post(message_url(message), sent).status_code == 404
    assert "Thank you" in bo.post(message_url(message), sent, follow=True).text
    bo.post(player_url("Ada", room.id), ABUSE)
    assert [words(evidence.kept_in(one).chat) for one in Report.objects.all()] == 2 * [["You toad"]]
