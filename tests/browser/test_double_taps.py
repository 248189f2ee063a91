"""Two taps on a form's button, while its first answer is still on the way."""

import threading

import pytest

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.live_site import eventually
from tests.tables import PASSWORD

# The second tap waits for the server to have the first, which holds its answer until then.
_TAP_TWICE = """([name, password, guarded]) => {
  if (!guarded) addEventListener("submit", (event) => event.stopImmediatePropagation(), true);
  const form = document.querySelector("main form");
  Object.assign(form.username, {value: name});
  Object.assign(form.password1, {value: password});
  const tap = () => form.querySelector("button.primary").click();
  setTimeout(tap);
  setTimeout(() => (tap(), fetch("/livez?tapped", {keepalive: true})), 200);
}"""


@pytest.fixture
def slow_answer(monkeypatch, requests_served):
    save_user, first = AccountAdapter.save_user, threading.Lock()

    def sent_twice():
        return requests_served.count("/accounts/signup/") > 2

    def save_slowly(*arguments, **options):
        saved = save_user(*arguments, **options)
        if first.acquire(blocking=False):
            eventually(lambda: "/livez" in requests_served or sent_twice())
        return saved

    monkeypatch.setattr(AccountAdapter, "save_user", save_slowly)


@pytest.mark.usefixtures("slow_answer")
@pytest.mark.parametrize(
    ("guarded", "posts"), [(True, 1), (False, 2)], ids=["page", "server alone"]
)
def test_two_taps_on_sign_up_end_in_the_lobby(visitor, requests_served, guarded, posts):
    ada = visitor()
    ada.page.goto("/accounts/signup/")
    ada.page.evaluate(_TAP_TWICE, ["Ada", PASSWORD, guarded])
    ada.connected()
    assert User.objects.get().username == "Ada"
    assert requests_served.count("/accounts/signup/") == 1 + posts


@pytest.mark.usefixtures("slow_answer")
def test_two_taps_on_sign_up_in_webkit_and_firefox(engine_visitor, requests_served):
    ada = engine_visitor().go("/accounts/signup/")
    ada.window.run(_TAP_TWICE, ["Ada", PASSWORD, True])
    ada.finds("#tables")
    assert User.objects.get().username == "Ada"
    assert requests_served.count("/accounts/signup/") == 2
