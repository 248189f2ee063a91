"""One set of rules for names, by whichever door a user is made."""

import sys
import unicodedata
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client

from accounts import names
from accounts.models import User
from tests.tables import PASSWORD, user

pytestmark = pytest.mark.django_db

SAME = [
    ("Ada", "aDA"),
    ("Straße", "STRASSE"),
    ("İpek", "ipek"),
    ("Işık", "ışık"),
    ("Ada", "Ａｄａ"),
    ("민준", unicodedata.normalize("NFD", "민준")),
    ("José", "JOSE\u0301"),
    ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
    ("Old Mab", "  Old \u00a0\u3000Mab "),
    ("Ada", "Ada\ufe0f"),
    ("علیرضا", "علی\u200cرضا"),
]
UNFIT = [
    "Bo\u200b",
    "B\u200do",
    "B\u00ado",
    "\u202eBo",
    "Bo\u3164",
    "Bo\u2800",
    "Bo\u034f",
    "Bo\x00",
    "Bo\x1b",
    "\u3164",
    " ",
    "!?",
    "x" * 21,
    "\ufdfa" * 2,  # 36 characters once it is normalised
]
FIT = ["Old Mab", "민준", "ㅋㅋ", "O'Neil", "李", "Bo❤\ufe0f", "ß" * 20, "\u1fb7" * 20, "\ufdfa"]


def sign_up(name):
    Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})


def add_in_admin(name):
    client = Client()
    client.force_login(user("Keeper"))
    passwords = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    client.post("/admin/accounts/user/add/", {"username": name, **passwords})


def create_superuser(name):
    with suppress(CommandError):
        call_command(
            "createsuperuser", username=name, email="", interactive=False, stdout=StringIO()
        )


@pytest.fixture(params=[sign_up, add_in_admin, create_superuser])
def admits(request):
    user("Keeper", is_staff=True, is_superuser=True)

    def attempt(name):
        before = User.objects.count()
        request.param(name)
        return User.objects.count() > before

    return attempt


def test_another_spelling_of_a_name_is_taken(admits):
    for first, second in SAME:
        user(first)
        assert not admits(second), second


def test_a_name_that_is_invisible_or_too_long_is_refused(admits):
    assert [name for name in UNFIT if admits(name)] == []


def test_a_name_may_be_in_any_script(admits):
    assert [name for name in FIT if not admits(name)] == []


def test_a_name_is_stored_tidy_in_its_own_case(admits):
    assert admits(" Ｏld   MAB ")
    assert User.objects.latest("pk").username == "Old MAB"


def test_accents_make_another_name(admits):
    assert admits("Jose") and admits("José")


@pytest.mark.parametrize(("name", "spelling"), [*SAME, ("ß" * 20, "S" * 40)])
def test_any_spelling_logs_in(client, name, spelling):
    account = user(name)
    client.post("/accounts/login/", {"login": spelling, "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(account.pk)


def test_the_database_refuses_a_namesake_too():
    user("Straße")
    with pytest.raises(IntegrityError):
        User.objects.create_user("STRASSE")


def test_renaming_moves_the_folded_name():
    ada = user("Ada")
    ada.username = "Mab"
    ada.save(update_fields=["username"])
    assert User.objects.named("MAB").get() == ada and not User.objects.named("Ada")


def test_every_cased_letter_folds_once_and_for_all_and_fits_its_column():
    room = User._meta.get_field("folded_name").max_length // names.MAX_LENGTH
    letters = map(chr, range(sys.maxunicode + 1))
    for letter in (each for each in letters if each.lower() != each.upper()):
        folded = names.fold(letter)
        assert folded == names.fold(folded) == names.fold(letter.upper()), letter
        assert len(folded) <= room * len(names.tidy(letter)), letter
