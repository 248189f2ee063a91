"""A tournament's lines have a key of their own, which earlier releases did not give them."""

import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.guests import moving
from games.matches import announce
from games.models import ChatMessage, Report, Tournament
from games.moderation import evidence, reports
from games.people import deletion, export
from games.tournaments import entering, talking
from tests.moderation.cases import decide, moderator
from tests.people.company import heard_by
from tests.tables import guest, start_table, user
from tests.tournaments.evenings import announced, player
from tests.upkeep.sites import backup, restore

BEFORE = [("games", "0017_unsubscribe_by_address")]


def say(night, author, text):
    talking.say(night, author, text)
    return ChatMessage.objects.latest("pk")


def migrate(targets=None):
    executor = MigrationExecutor(connection)
    return executor.migrate(targets or executor.loader.graph.leaf_nodes()).apps


def test_a_report_quotes_only_that_tournaments_lines_and_names_no_table(mod):
    night, other = announced(2), announced(2)
    say(night, player(1), "before"), say(other, player(1), "elsewhere")
    line = say(night, player(0), "toad")
    reports.report_message(player(1), line, "abuse")
    report = Report.objects.get()
    assert [each.text for each in evidence.kept_in(report).chat] == ["before", "toad"]
    assert report.match_id == ""
    for page in (f"report/{report.pk}", f"chatmessage/{line.pk}"):
        text = mod.get(f"/admin/games/{page}/change/").text
        assert "toad" in text and "The table has since closed" not in text
    found = mod.get("/admin/games/chatmessage/", {"q": other.id}).text
    assert "elsewhere" in found and "toad" not in found


def test_its_own_pages_are_told_of_a_line_its_hiding_and_its_authors_new_name(mod, told):
    night = announced(2)
    group = announce.tournament_group(night.id)
    assert told(talking.say, night, player(0), "toad") == {(group, "chat.changed")}
    assert (group, "chat.changed") in told(decide, mod, ChatMessage.objects.get(), "hide")
    assert heard_by(night, player(1)) == ()
    night.entries.filter(user=player(0)).delete()
    assert (group, "page.changed") in told(announce.renamed, player(0))


def test_a_line_moves_with_a_guest_is_in_their_download_and_goes_with_them(db, clock):
    night, pip = announced(1), guest("Pip")
    entering.enter(night.id, pip)
    talking.say(night, pip, phrase="hello")
    moving.move(pip, user("Bo"))
    assert [line.author for line in heard_by(night, player(0))] == ["Bo"]
    (row,) = json.loads("".join(export.pieces(user("Bo"))))["chat"]
    assert (row["match"], row["tournament"], row["phrase"]) == (None, night.id, "hello")
    deletion.delete_account(user("Bo"))
    assert heard_by(night, player(0)) == ()


def test_moderators_can_still_read_the_lines_of_deleted_tournaments_one_by_one(mod):
    line, _ = (say(announced(2), player(0), text) for text in ("toad", "elsewhere"))
    Tournament.objects.all().delete()
    line.refresh_from_db()
    assert [each.text for each in evidence.around(line)] == ["toad"]
    assert not reports.could_read(player(1), line)
    decide(mod, line, "hide")
    assert ChatMessage.objects.get(hidden=True) == line


@pytest.mark.migrates
def test_an_earlier_releases_lines_and_reports_are_carried_over(
    transactional_db, clock, tmp_path, monkeypatch, browser_of
):
    monkeypatch.setenv("FRENETIC_DATA_DIR", str(tmp_path))
    night, table, author, reporter = announced(2), start_table(), player(0), player(1)
    places = {"table": table.id, "room": "closedroom", "night": night.id, "gone": "gonenight2"}
    try:
        old = migrate(BEFORE)
        for text, place in places.items():
            audience = text if text in ("table", "room") else "tournament"
            line = old.get_model("games", "ChatMessage").objects.create(
                match_id=place,
                author_id=author.pk,
                audience=audience,
                text=text,
                created_at=clock.now,
            )
            quoted = evidence.Line(
                line.pk,
                place,
                author.pk,
                "Player 0",
                ChatMessage.Audience(audience),
                "",
                text,
                clock.now,
            )
            old.get_model("games", "Report").objects.create(
                reporter_id=reporter.pk,
                player_id=author.pk,
                message_id=line.pk,
                match_id=place,
                category="abuse",
                evidence=evidence.EVIDENCE.dump(evidence.Evidence(chat=(quoted,))),
                created_at=clock.now,
            )
        saved = backup()
    finally:
        migrate()
    upgraded = [list(model.objects.order_by("pk").values()) for model in (ChatMessage, Report)]
    ChatMessage.objects.all().delete()
    restore(saved, replace=True)
    restored = [list(model.objects.order_by("pk").values()) for model in (ChatMessage, Report)]
    assert restored == upgraded

    assert list(ChatMessage.objects.order_by("pk").values_list("text", "match", "tournament")) == [
        ("table", table.id, None),
        ("room", "closedroom", None),
        ("night", None, night.id),
        ("gone", None, None),
    ]
    kept = Report.objects.order_by("pk")
    assert [report.match_id for report in kept] == [table.id, "closedroom", "", ""]
    warden = browser_of(moderator().username)
    for report, text in zip(kept, places, strict=True):
        assert f"<bdi>{text}</bdi>" in warden.get(f"/admin/games/report/{report.pk}/change/").text
    assert [line.text for line in heard_by(night, reporter)] == ["night"]
    assert reports.could_read(user("Ada"), night.chat.get())
