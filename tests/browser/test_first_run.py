"""From the link that a new site prints, through its checklist."""

from playwright.sync_api import expect

from games.owner import ownership
from tests.accounts.post_office import smtp_server
from tests.tables import PASSWORD


def test_the_link_leads_to_a_site_that_sends_mail(visitor, settings):
    settings.EMAIL_BACKEND = "accounts.mail_server.Backend"  # pytest swapped it
    olga, path, referers = visitor(), ownership.new_path(), set()
    page = olga.page
    page.on("request", lambda request: referers.add(request.headers.get("referer", "")))
    page.goto(path)
    olga.press("Español")
    olga.press("English")
    page.get_by_label("Name").fill("Olga")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    olga.press("Become the owner")
    olga["#id_name"].fill("Orc Club")
    olga.press("Save")
    olga["#id_sign_ups"].select_option("code")
    olga["#id_sign_up_code"].fill("tusks")
    olga.press("Save")
    with smtp_server() as inbox:
        host, port = inbox.address.split(":")
        for label, text in {"Mail server": host, "Port": port, "Send from": "a@b.example"}.items():
            page.get_by_label(label, exact=True).fill(text)
        olga.press("Save")
        expect(page.get_by_role("alert")).to_contain_text("Try another encryption")
        page.get_by_label("Encryption").select_option("none")
        olga.press("Save")
        page.get_by_label("Send it to").fill("olga@home.example")
        olga.press("Send")
        expect(olga[".state.done"]).to_have_count(4)
    assert inbox[0]["Subject"] == "A test message from Orc Club"
    assert path.partition("=")[2] not in "".join(referers)
