"""Making reports, and deciding them through the admin's own forms."""

from django.contrib.auth.models import Group
from django.urls import reverse

from accounts.models import User
from games.models import AuditEntry, Report
from games.moderation import reports, staff
from games.people import chat
from tests.tables import start_table, user

REASON = "Keep it friendly."


def moderator(name="Warden"):
    warden = user(name, is_staff=True)
    warden.groups.add(Group.objects.get(name=staff.GROUP))
    return warden


def say(table, name, text):
    return chat.say(table.match, user(name), text)


def reported(text="You toad", table=None, author="Bo", by="Ada", note=""):
    """A report of a new message."""
    message = say(table or start_table(), author, text)
    reports.report_message(user(by), message, Report.Category.ABUSE, note)
    return Report.objects.latest("pk")


def page_of(row, page="change"):
    model = "player" if isinstance(row, User) else row._meta.model_name
    return reverse(f"admin:games_{model}_{page}", args=[row.pk])


def offered(client, row):
    return {action.value for action in client.get(page_of(row)).context["actions"]}


def form_for(client, row, *actions, **fields):
    seen = client.get(page_of(row)).context["seen"]
    return {"actions": actions, "reason": REASON, "span": 24, "seen": seen} | fields


def attempt(client, row, *actions, **fields):
    return client.post(page_of(row, "decide"), form_for(client, row, *actions, **fields))


def decide(client, row, *actions, **fields):
    response = attempt(client, row, *actions, **fields)
    assert response.status_code == 302, response.context["form"].errors


def refusal(client, row, *actions, **fields):
    """What the moderator is told, when nothing has been done."""
    before = logged()
    errors = attempt(client, row, *actions, **fields).context["form"].errors
    assert logged() == before
    return " ".join(error for field in errors.values() for error in field)


def logged():
    return list(AuditEntry.objects.order_by("pk").values_list("action", flat=True))


def notices_of(name):
    return list(user(name).notices.order_by("pk").values_list("kind", "reason"))
