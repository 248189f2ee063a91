import re

from games.models import Match
from tests.tables import open_table, start_table
from tests.views.pages import queries_for, won_table


def listed(client):
    return re.findall(r'id="open-(\w+)"', client.get("/").text)


def test_the_lobby_lists_open_and_running_tables_once_each(ada, browser_of):
    won_table()
    public = [open_table(seat_count=3).id, start_table().id]
    private = open_table(seat_count=3, visibility=Match.Visibility.PRIVATE).id
    assert sorted(listed(browser_of("Cy"))) == sorted(public)
    assert sorted(listed(ada)) == sorted([*public, private])


def test_a_full_table_cannot_be_joined_from_the_lobby(browser_of):
    open_table()
    assert listed(browser_of("Cy")) == []


def test_a_visitor_is_shown_no_tables(client, db):
    match = open_table(seat_count=3)
    page = client.get("/").text
    assert "/accounts/signup/" in page and match.id not in page


def test_queries_do_not_grow_with_tables(ada):
    def add_tables():
        for names in (("Ada", "Bo"), ("Cy", "Dee")):
            open_table(names=names), start_table(2, 2, names=names)

    add_tables()
    few = queries_for(ada, "/")
    add_tables()
    assert queries_for(ada, "/") == few
