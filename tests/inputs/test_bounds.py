"""Each bound, at its edge."""

import sys
import unicodedata
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict

from accounts.models import SiteSettings, User
from accounts.models.site_settings import MAX_POLICY_LENGTH, POLICIES
from frenetic.inputs import bounds
from frenetic.inputs.bounds import MAX_LENGTH, MAX_LONG_LENGTH, MAX_MARKS_IN_A_ROW, SHORT_LENGTH
from games.models import Report
from tests.accounts.steps import admitted
from tests.api.programs import Program, refused
from tests.inputs.awkward import accents
from tests.inputs.survey import Controls
from tests.tables import user
from tests.tournaments.evenings import announced

FORM = "application/x-www-form-urlencoded"


def fits(name, value):
    try:
        return bounds.bounded(QueryDict(urlencode([(name, value), (name, "")]))) is not None
    except bounds.OutOfBounds:
        return False


@pytest.mark.parametrize(
    ("name", "most"),
    [("note", MAX_LENGTH), ("terms_ko", MAX_LONG_LENGTH), ("oldpassword", MAX_LONG_LENGTH)],
)
def test_a_field_has_a_length(name, most):
    assert fits(name, "가" * most) and not fits(name, "가" * (most + 1))


def test_only_a_short_text_may_have_a_pile_of_marks():
    assert fits("text", accents(SHORT_LENGTH)) and not fits("text", accents(SHORT_LENGTH + 1))
    assert fits("terms_en", ("a" + accents(MAX_MARKS_IN_A_ROW)) * 300)
    assert not fits("terms_en", "a" * SHORT_LENGTH + accents(MAX_MARKS_IN_A_ROW + 1))


@pytest.mark.parametrize("between", ["\u200d", "\ufe0f", "\uff9e", "\u0f73"], ids=ascii)
def test_what_tidying_drops_or_turns_into_a_mark_does_not_end_a_pile(between):
    assert not fits("username", (accents(10) + between) * 200)


def test_every_character_that_decomposes_into_a_mark_counts_as_one():
    marks = [
        each
        for each in map(chr, range(sys.maxunicode + 1))
        if unicodedata.combining(unicodedata.normalize("NFKD", each)[0])
    ]
    assert len(marks) > 900 and not any(fits("a", each * (SHORT_LENGTH + 1)) for each in marks)


@pytest.mark.parametrize(
    "words", ["နိုင်ငံတော်", "བསྒྲུབས་", "स्त्रीत्व", "בְּרֵאשִׁ֖ית", "Vie\u0323\u0302t", "👨‍👩‍👧❤️", "ｶﾞｷﾞ"], ids=ascii
)
def test_real_writing_is_never_a_pile(words):
    assert fits("terms_en", words * 1000)


@pytest.mark.parametrize("encoded", [False, True], ids=["multipart", "urlencoded"])
def test_a_name_of_accents_is_refused_before_any_work(
    db, client, django_assert_num_queries, encoded
):
    path, sent = f"/tournaments/{announced(0).id}/enter/", {"username": "a" + accents(40_000)}
    with django_assert_num_queries(0):
        response = client.post(path, urlencode(sent), FORM) if encoded else client.post(path, sent)
    assert response.status_code == 413 and "too much to send" in response.text


def test_the_refusal_is_in_the_readers_language(client):
    page = client.get("/rules/", {"a": "x" * (MAX_LENGTH + 1)}, headers={"Accept-Language": "es"})
    assert page.status_code == 413 and "Back to the lobby" not in page.text
    assert '<html lang="es"' in page.text


def test_too_many_fields_or_bytes_or_any_file_gets_the_same_page(client):
    many = {"a": [""] * (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + 3)}
    large = {"a": ["x" * MAX_LENGTH] * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE // MAX_LENGTH + 1)}
    for sent in (many, large, {"a": SimpleUploadedFile("a", b"a")}):
        page = client.post("/join/", sent)
        assert page.status_code == 413 and "too much to send" in page.text


def test_a_nul_in_the_robots_trap_is_a_robots_doing(db, client):
    page = client.post("/play/guest/", {"homepage": "\0"}, follow=True)
    assert "a robot’s doing" in page.text and not User.objects.exists()


def test_a_nul_costs_nothing_else_that_was_typed(db, client):
    client.force_login(user("Ada"))
    client.post(f"/players/{user('Bo').pk}/report/", {"category": "other", "note": "Kept\0 too"})
    assert Report.objects.get().note == "Kept\ufffd too"


@pytest.mark.parametrize("password", ["é" * MAX_LONG_LENGTH, "a" + accents(999)], ids=len)
def test_an_odd_password_from_before_the_bounds_still_works(db, password):
    User.objects.filter(pk=user("Ada").pk).update(password=make_password(password))
    assert admitted("Ada", password) == "Ada"


@pytest.mark.parametrize("part", ["%00", "9" * 19, "x" * SHORT_LENGTH], ids=len)
def test_a_path_that_no_page_could_have_is_not_looked_for(client, part):
    # With no database allowed to this test, a query would raise.
    assert client.get(f"/join/{part}/").status_code == 404
    assert refused(client.get(f"/api/v1/tables/{part}")) == (404, "not_found")


@pytest.mark.parametrize(
    "body", ['{"name": "\\u0000"}', '{"name": "\\ud800"}', '{"\\u0000": 1}', "[" * 12 + "]" * 12]
)
def test_json_that_is_deep_or_cannot_be_stored_is_malformed(db, body):
    response = Program("Ada").post("tables/any/invitations", body)
    assert refused(response) == (400, "malformed") and list(response.json()["fields"]) == ["body"]


@pytest.mark.parametrize("more", ["a*=b; a*0=c", "a*=no''%41", "a*=utf-7''+2AA-", "a*" + "9" * 900])
def test_a_broken_header_in_a_form_is_no_server_error(db, client, more):
    body = f'--b\r\nContent-Disposition: form-data; name="code"; {more}\r\n\r\nx\r\n--b--\r\n'
    response = client.generic("POST", "/join/", body, "multipart/form-data; boundary=b")
    assert response.status_code in (200, 400)


@pytest.mark.parametrize(
    ("page", "sent"),
    [
        ("", {"action": "delete_selected", "_selected_action": "x"}),
        ("", {"action": "delete_selected", "_selected_action": "9" * 20}),
        ("1/change/", {"_to_field": ""}),
        ("1/change/", {"_saveasnew": ""}),
    ],
)
def test_the_admins_hidden_fields_must_be_as_it_drew_them(admin_client, page, sent):
    assert admin_client.post(f"/admin/accounts/user/{page}", sent).status_code == 400


def test_every_policy_fits_in_one_form_at_its_longest(admin_client):
    path, text = "/admin/accounts/sitesettings/1/change/", "약" * MAX_POLICY_LENGTH
    page = admin_client.get(path).text
    assert 'enctype="multipart/form-data"' in page
    admin_client.post(path, Controls(page).untouched | dict.fromkeys(POLICIES, text))
    assert SiteSettings.objects.values_list(*POLICIES).get() == (text,) * len(POLICIES)
