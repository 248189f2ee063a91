"""Reading clubs and seasons. `tests/roles` says who may."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.api import routes
from games.models.series import EVERY_TABLE
from games.tournaments import by_name, organising, running
from tests.clubs.founding import founded, joined
from tests.clubs.nights import planned
from tests.seasons.ranks import finished, season_of
from tests.tables import sanction

from .programs import Program, refused


def test_a_season_says_how_each_total_came_about(db, clock, monkeypatch):
    monkeypatch.setattr(routes, "PAGE_SIZE", 2)
    club = founded("Bo", "Cy")
    season, bo = season_of(club, best=1), Program("Bo", "read")
    first, second = finished(club, 8, "Ada", "Bo"), finished(club, 1, "Cy", "Di", "Bo", "Ada")
    one, two = (bo.read(f"seasons/{season.pk}", page=page) for page in (1, 2))
    assert (one["name"], one["next_page"], two["next_page"]) == ("Spring", 2, None)
    rows = {row["name"]: row for row in one["rows"] + two["rows"]}
    totals = [(name, row["rank"], row["points"]) for name, row in rows.items()]
    assert totals == [("Cy", 1, 87.5), ("Ada", 2, 75), ("Di", 3, 62.5), ("Bo", 4, 37.5)]
    nights = [(n["tournament_id"], n["points"], n["counts"]) for n in rows["Ada"]["nights"]]
    assert nights == [(first.id, 75, True), (second.id, 12.5, False)]
    assert refused(bo.get(f"seasons/{10**30}")) == (404, "not_found")


def test_a_stranger_gets_a_private_clubs_name_and_nobody_a_muted_owners_words(db, clock):
    club = founded("Bo", about="Upstairs at the inn")
    season_of(club), planned(club)
    eli, bo = Program("Eli", "read"), Program("Bo", "read")
    shown = {name for name, value in eli.read(f"clubs/{club.id}").items() if value is not None}
    assert shown == {"id", "name", "joining"}
    assert eli.read("clubs", show="open")["clubs"] == eli.read("tournaments")["tournaments"] == []
    paths = ["clubs", *(f"clubs/{club.id}{part}" for part in ("", "/nights", "/seasons"))]

    def found():
        text = "".join(bo.get(path).text for path in paths)
        return [words in text for words in ("Goblins", "Upstairs", "Spring", "Club night")]

    assert all(found())
    sanction("Ada", "mute")
    assert not any(found())


def test_more_rows_take_no_more_queries(db, clock):
    club, ada = founded(), Program("Ada", "read")
    paths = [f"clubs/{club.id}/{part}" for part in ("members", "nights", "seasons")]
    paths += ["clubs", f"seasons/{season_of(club).pk}"]

    def queries_after_adding(number):
        founded(), joined(club, f"Pal{number}"), planned(club)
        finished(club, number, "Ada", f"Pal{number}")
        season_of(club, 100 * number + 9, -100 * number)
        ada.read("me")
        with CaptureQueriesContext(connection) as queries:
            [ada.read(path) for path in paths]
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(2)


def test_a_night_names_its_club_its_real_tables_and_its_typed_names(db, clock):
    club = founded()
    night = planned(club, "Ada", real_table_count=EVERY_TABLE)
    by_name.add(night.id, ["Nan", "Pop", "Gran"])
    organising.start_round(night.id, 1), running.run(night.id)
    read = Program("Ada", "read").read(f"tournaments/{night.id}")
    assert (read["club_id"], read["series_id"], read["real_tables"]) == (club.id, None, 100)
    typed = {each["name"] for each in read["players"] if each["entered_by_name"]}
    assert typed == {"Nan", "Pop", "Gran"}
    assert [each["results"][0]["entered_by_hand"] for each in read["players"]] == [True] * 4
