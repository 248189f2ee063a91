import pytest
from django.apps import apps

from games.owner import privacy, texts
from tests.people.test_download import EXPORTED
from tests.tables import owner_chooses

IMPERSONAL = {
    *("auth.Group", "auth.Group_permissions", "auth.Permission", "contenttypes.ContentType"),
    *("accounts.SiteSettings", "games.Breakdown", "games.Pulse", "games.ServerPulse"),
    *(
        "games.DailyPuzzle",
        "games.Round",
        "games.Webhook",
        "games.Bulletin",
        "games.PodiumLink",
        "games.Season",
    ),
}
# Personal, though they point at no user themselves.
IN_THE_DOWNLOAD_AS = {
    "accounts.User": "account",
    "games.Champion": "seasons_won",
    "games.Club": "clubs",
    "games.MatchEvent": "matches",
    "games.Placing": "tournament_rounds",
    "games.RealTable": "tournament_rounds",
    "games.Series": "weekly_tournaments",
    "games.RatingChange": "rating_changes",
}
NOT_IN_THE_DOWNLOAD = {
    "account.EmailConfirmation": "It is never written: links are signed instead.",
    "games.Delivery": "It is a notification on its way, and that is there.",
    "games.Presence": "It lasts only while a page is open.",
    "sessions.Session": "It is of use only to a thief.",
}


def personal_models():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label for model in models if not model._meta.proxy} - IMPERSONAL


def test_every_model_is_impersonal_or_accounted_for_on_the_page_and_in_the_download():
    assert personal_models() == {model for each in privacy.HELD for model in each.models}
    exported = {field.rpartition(".")[0] for field in EXPORTED}
    assert personal_models() == exported | {*IN_THE_DOWNLOAD_AS, *NOT_IN_THE_DOWNLOAD}


@pytest.mark.parametrize("language", ["en", "es", "ko"])
def test_the_usual_texts_come_out_as_prose_in_each_language(client, db, language):
    for page, items in (("privacy", len(privacy.HELD)), ("terms", 5)):
        text = client.get(f"/{page}/", headers={"Accept-Language": language}).context["text"]
        assert text.count("<li>") == items
        assert not any(mark in text for mark in ("**", "##", "](", "{"))
        assert ("Your " in text or "Be decent" in text) == (language == "en")


def test_the_figures_are_the_sites_own(settings):
    text = texts.usual("privacy_en")
    assert f"unused for {settings.SESSION_COOKIE_AGE // 86400} days" in text
    assert "a copy of the chat" in text and "deleted after 30 days, or with your account" in text


def test_the_owners_text_stays_text(client, db):
    owner_chooses(
        terms_en="## Ours\n<script>x</script> [a](javascript:x) ![b](https://else.example/b.png)",
        contact="owner@club.example",
    )
    page = client.get("/terms/")
    assert "<h2>Ours</h2>" in page.text and "mailto:owner@club.example" in page.text
    assert not any(mark in page.context["text"] for mark in ("<script", '"javascript', "<img"))


@pytest.mark.parametrize(("page", "other"), [("terms", "privacy"), ("privacy", "terms")])
def test_the_owners_text_reaches_every_language_until_it_has_its_own(client, db, page, other):
    def read(language, page=page):
        return client.get(f"/{page}/", headers={"Accept-Language": language})

    usual = read("es", other).context["text"]
    owner_chooses(**{f"{page}_ko": "성인만"})
    assert '<div class="stack" lang="ko"><p>성인만' in read("en").text
    owner_chooses(**{f"{page}_en": "Adults only"})
    assert '<div class="stack" lang="en"><p>Adults only' in read("es").text
    assert "성인만" in read("ko").text and "not translated" not in read("en").text
    assert read("es", other).context["text"] == usual


@pytest.mark.parametrize("path", ["/", "/accounts/signup/"])
def test_both_are_linked_beside_the_button_and_at_the_foot(client, db, path):
    page = client.get(path).text
    assert page.count('href="/privacy/"') == page.count('href="/terms/"') == 2
