"""The same text is the same, whichever keyboard typed it."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.test import Client

from accounts.models import User
from games import codes
from tests.accounts.steps import admitted, errors, sign_up
from tests.tables import PASSWORD, user

pytestmark = pytest.mark.django_db

TWINS = [
    ("O’Hara", "O'Hara"),
    ("O´Hara", "O'Hara"),
    ("“Mab”", '"Mab"'),
    ("Ana—Bo", "Ana--Bo"),
    ("Ana\u2010Bo", "Ana-Bo"),
    ("علي", "علی"),
    ("Ştefan", "Ștefan"),
    ("Bo٧", "Bo7"),
]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("twins", TWINS, ids=range(len(TWINS)))
def test_a_name_logs_in_and_is_found_and_taken_either_way(twins, order):
    given, typed = twins[::order]
    stored = user(given).username
    assert admitted(typed) == User.objects.named(typed).get().username == stored
    assert errors(sign_up(Client(), typed, password1="another long phrase")) == {"username"}


def test_names_stored_before_are_found_and_two_that_clash_each_keep_theirs():
    for name in ("O’Hara", "O'Hara", "D’Arcy"):
        User.objects.create_user(name, password=PASSWORD)
    User.objects.update(plain_name="")
    assert admitted("D’Arcy") == "D’Arcy"
    migration = import_module("accounts.migrations.0003_plain_name")
    migration.fill(apps, SimpleNamespace(connection=connection))
    assert [admitted(name) for name in ("O’Hara", "O'Hara", "D'Arcy")] == [
        *("O’Hara", "O'Hara", "D’Arcy")
    ]
    user("O'Hara").full_clean()


@pytest.mark.parametrize(
    "spellings", [("it’s señor", "it's sen\u0303or"), ("a—b “c” d", 'a--b "c" d')]
)
def test_a_password_works_from_either_keyboard(spellings):
    for name, chosen in zip(("Ada", "Bo"), spellings, strict=True):
        sign_up(Client(), name, password1=chosen)
        assert [admitted(name, typed) for typed in (*spellings, "wrong")] == [name, name, ""]


def test_a_password_stored_before_still_works():
    User.objects.filter(pk=user("Ada").pk).update(password=make_password("it’s a secret"))
    assert admitted("Ada", "it’s a secret") == admitted("Ada", "it's a secret") == "Ada"


def test_an_address_and_a_code_too(client):
    sign_up(client, email="o’hara＠village.example")
    assert User.objects.get().email == "o'hara@village.example"
    assert admitted("O’Hara@village.example") == "Ada"
    assert codes.read("abc—٢٣٤") == "ABC234"
