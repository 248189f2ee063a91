from accounts.models import User
from games.engine import commands as c
from tests.tables import start_table, user

USERS = "/admin/accounts/user/"


def test_users_are_found_by_any_spelling(staff):
    strasse, odd = user("Straße"), user("Ōda")
    for text, wanted in (("STRASSE", strasse), ("ŌDA", odd), ("Ｓtraße", strasse)):
        assert list(staff.get(USERS, {"q": text}).context["cl"].result_list) == [wanted]


def test_the_forms_for_adding_and_for_passwords_render(staff):
    for page in ("add/", f"{user('Ada').pk}/password/", "?is_active__exact=1"):
        assert staff.get(USERS + page).status_code == 200


def test_a_user_can_be_renamed_but_not_to_anothers_name(staff):
    ada, _ = user("Ada"), user("Straße")
    page = f"{USERS}{ada.pk}/change/"
    assert staff.post(page, {"username": "STRASSE"}).context["adminform"].errors["username"]
    assert staff.post(page, {"username": "ADA"}).status_code == 302
    assert User.objects.named("ada").get().username == "ADA"


def test_deleting_a_player_keeps_their_matches(staff):
    over, playing = start_table().play(1, c.Resign()), start_table()
    history = list(over.match.events.values())
    page = f"{USERS}{user('Ada').pk}/delete/"
    assert staff.get(page).context["perms_lacking"] == set()
    staff.post(page, {"post": "yes"})
    assert not User.objects.named("Ada")
    assert list(over.match.events.values()) == history and over.user(0) is None
    for path in (
        f"/admin/games/match/{over.id}/change/",
        "/admin/games/matchevent/",
        f"/matches/{over.id}/",
        f"/tables/{playing.id}/",
    ):
        assert staff.get(path).status_code == 200
