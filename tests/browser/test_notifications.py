"""Installing the site, its service worker, and turning push on. No real push service is used."""

import json
import struct

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from games import tasks
from games.models import NotificationPreferences, PushSubscription
from games.notifications import unsubscribing
from tests.accounts.post_office import SITE
from tests.browser.players import SMALL_PHONE
from tests.browser.test_people import audit
from tests.live_site import eventually
from tests.notifications.conftest import service  # noqa: F401
from tests.notifications.push_service import Device
from tests.notifications.tables import awaited, confirm_address, slow_table
from tests.tables import user

# Subscribing is where the browser would call its maker, so the stand-in's device is put there.
_SUBSCRIBE_TO = """({endpoint, ...keys}) => {
  const kept = globalThis.localStorage ?? {};
  const made = {endpoint, options: {}, toJSON: () => ({endpoint, keys}),
                unsubscribe: async () => delete kept.key};
  PushManager.prototype.getSubscription = async () => (kept.key ? made : null);
  PushManager.prototype.subscribe = async (ask) => ((kept.key = ask.applicationServerKey), made);
}"""
# The headless shell refuses every notification. Any other Chromium is asked and shows them too.
_GRANT_IN_THE_SHELL = """if (Notification.permission === "denied") {
  Object.defineProperty(Notification, "permission", {value: "granted"});
  Notification.requestPermission = async () => "granted";
}"""
_RECORD_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = [];
  registration.showNotification = async (title, options) => {
    if (Notification.permission === "granted") await show(title, options);
    shown.push({title, ...options});
  };
}"""
_ON_SCREEN = "async () => (await registration.getNotifications()).map(({title}) => title)"
# Only a person can press a notification, and only that lets a worker open or raise a window.
_PRESS = """(data) => new Promise((done) => {
  clients.openWindow = async (url) => done(["opened", url]);
  WindowClient.prototype.focus = async function () { done(["raised", this.url]); };
  const press = {notification: {data, close() {}}, waitUntil() {}};
  dispatchEvent(Object.assign(new Event("notificationclick"), press));
})"""
_RETIRE = """() => new Promise((waitUntil) => {
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), {waitUntil}));
})"""
_CACHED = """async () => (await Promise.all((await caches.keys()).map(
  async (name) => (await caches.open(name)).keys())))
  .flat().map(({url}) => new URL(url).pathname)"""


def worker_of(player):
    player.page.goto("/notifications/")
    eventually(lambda: player.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    return player.context.service_workers[-1]


def subscribing(player, device):
    player.context.add_init_script(f"({_SUBSCRIBE_TO})({json.dumps(device.fields)})")
    player.context.add_init_script(_GRANT_IN_THE_SHELL)
    return player


def deliver(player, url, data):
    """As the browser does once it has decrypted a push."""
    tools, found = player.context.new_cdp_session(player.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    eventually(lambda: player.page.evaluate("1") and found)
    message = {"origin": url, "registrationId": found[0]["registrationId"], "data": data}
    tools.send("ServiceWorker.deliverPushMessage", message)


def test_the_site_can_be_installed(visitor):
    ada = visitor(user("Ada"))
    worker_of(ada)
    tools = ada.context.new_cdp_session(ada.page)
    read = tools.send("Page.getAppManifest")
    manifest = json.loads(read["data"])
    assert (read["errors"], manifest["display"], manifest["start_url"]) == ([], "standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # as every test's window is
    for icon in manifest["icons"]:
        picture = ada.page.request.get(f"/static/{icon['src']}").body()
        assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]


def says(player, text):
    expect(player["#push"]).to_contain_text(text, use_inner_text=True)


def test_from_turning_push_on_to_the_table(visitor, site, service, clock):  # noqa: F811
    table, device = slow_table(), Device(service)
    me = subscribing(visitor(awaited(table), permissions=["notifications"]), device)
    worker = worker_of(me)
    me.press("Turn push on")
    says(me, "Push is on")
    device.site_key = me.page.evaluate("localStorage.key")
    clock.advance(hours=58)
    tasks.post()
    (message,) = eventually(lambda: device)

    worker.evaluate(_RECORD_SHOWN)
    deliver(me, site.url, json.dumps(message))
    (shown,) = eventually(lambda: worker.evaluate("shown"))
    assert (shown["title"], shown["body"]) == ("Your time is running out", message["body"])
    assert all(me.page.request.get(shown[picture]).ok for picture in ("icon", "badge"))
    really_shows = worker.evaluate("Notification.permission") == "granted"
    if really_shows:
        assert worker.evaluate(_ON_SCREEN) == [shown["title"]]

    address = f"{site.url}/tables/{table.id}/"
    assert worker.evaluate(_PRESS, shown["data"]) == ["opened", address]
    me.sit_at(table)
    assert worker.evaluate(_PRESS, shown["data"]) == ["raised", address]
    if really_shows:
        eventually(lambda: not worker.evaluate(_ON_SCREEN))

    deliver(me, site.url, "not JSON")
    assert eventually(lambda: worker.evaluate("shown[1]"))["title"] == "Frenetic Village"


def test_push_stays_on_until_turned_off_or_logged_out(visitor, service):  # noqa: F811
    ada = subscribing(visitor(user("Ada"), permissions=["notifications"]), Device(service))
    worker = worker_of(ada)
    ada.press("Turn push on")
    says(ada, "Push is on")
    ada.page.reload()
    ada.press("Turn push off")
    says(ada, "Turn push on")
    renewed = Device(service)
    worker.evaluate(_SUBSCRIBE_TO, renewed.fields)
    worker.evaluate(_RETIRE)
    assert not PushSubscription.objects.exists()

    ada.press("Turn push on")
    says(ada, "Push is on")
    worker.evaluate(_RETIRE)
    assert PushSubscription.objects.get().endpoint == renewed.endpoint

    ada.page.goto("/accounts/logout/")
    ada.press("Log out")
    ada.sign_up("Bo").page.goto("/notifications/")
    says(ada, "Turn push on")
    assert not PushSubscription.objects.exists()


def test_a_visit_renews_a_subscription_that_its_service_has_retired(visitor, service):  # noqa: F811
    ada = subscribing(visitor(user("Ada"), permissions=["notifications"]), Device(service))
    worker = worker_of(ada)
    ada.press("Turn push on")
    says(ada, "Push is on")
    renewed = Device(service)
    worker.evaluate(_SUBSCRIBE_TO, renewed.fields)
    PushSubscription.objects.update(retired=True)
    ada.new_tab().goto("/")
    eventually(PushSubscription.objects.filter(endpoint=renewed.endpoint, retired=False).exists)


@pytest.mark.parametrize(
    ("browser", "explanation"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "only over HTTPS"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
        ("delete window.PushManager", "cannot receive push"),
        ("Object.defineProperty(Notification, 'permission', {value: 'denied'})", "blocks"),
    ],
    ids=["plain HTTP", "iPhone", "no push", "denied"],
)
def test_the_page_says_why_push_cannot_be_had(visitor, browser, explanation):
    ada = visitor(user("Ada"), has_touch=True)
    ada.context.add_init_script(browser)
    ada.page.goto("/notifications/")
    says(ada, explanation)
    expect(ada["#push-on"]).to_be_hidden()


def test_the_page_says_so_when_the_site_refuses_a_service(visitor, service, settings):  # noqa: F811
    ada = subscribing(visitor(user("Ada"), permissions=["notifications"]), Device(service))
    settings.PUSH_SERVICES = []
    ada.page.goto("/notifications/")
    ada.press("Turn push on")
    says(ada, "does not work with this browser's push service")
    expect(ada["#push-on"]).to_be_enabled()
    assert "400" in ada.errors.pop()


def test_offline_there_is_a_page_and_nothing_private_is_kept(visitor):
    table = slow_table()
    ada = visitor(user("Ada"))
    worker = worker_of(ada)
    ada.sit_at(table).page.goto("/matches/")
    kept = {"/offline/", static("css/offline.css"), static("art/logo.svg")}
    kept |= {static(f"art/{name}.svg") for name in ("cards", "props", "bots")}
    assert set(worker.evaluate(_CACHED)) == kept

    ada.context.set_offline(True)
    ada.page.goto("/friends/")
    expect(ada["h1"]).to_have_text("No connection")
    expect(ada["body"]).to_have_css("background-color", "rgb(51, 32, 15)")
    assert "Ada" not in ada.page.content()
    audit(ada)
    ada.context.set_offline(False)
    ada.press("Try again", "link")
    expect(ada["h1"]).to_have_text("Friends")


def test_choosing_and_unsubscribing_pass_axe_on_a_small_phone(visitor, inbox):
    reader = confirm_address(user("Ada"), f"{'long' * 12}@village.example")
    ada = visitor(reader, size=SMALL_PHONE)
    ada.page.goto("/notifications/")
    ada.page.get_by_role("checkbox", name="My turn Email").uncheck()
    ada.page.get_by_label("Send nothing").check()
    ada.page.get_by_label("From", exact=True).fill("23:15")
    ada.press("Save")
    expect(ada[".message"]).to_have_text("Saved.")
    audit(ada)
    saved = NotificationPreferences.of(reader)
    assert (saved.mail_turn, saved.quiet, f"{saved.quiet_from:%H:%M}") == (False, True, "23:15")

    stranger = visitor(size=SMALL_PHONE)
    stranger.page.goto(unsubscribing.link(reader).removeprefix(SITE))
    audit(stranger)
    stranger.press("Stop the emails")
    expect(stranger["h1"]).to_have_text("Emails stopped")
    assert not NotificationPreferences.of(reader).mail_ended
