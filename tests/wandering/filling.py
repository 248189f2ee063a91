"""Filling in a form. People mostly leave what is there, and now and then choose otherwise."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import SiteSettings
from games.models import Match, Tournament
from tests.accounts.authenticator import code_from
from tests.tables import PASSWORD

from .pages import words_of

WORDS = ("Well played", "¡Qué suerte!", "좋은 게임", "<b>=1+1</b>", "It's 100% {fair}")
SLIPS = ("", " ", "0", "-1", "\x00", "x" * 300, "a\u0301" * 9)
ZONES = ("", "Europe/Madrid", "Asia/Seoul", "America/Los_Angeles")
CHANGES_PER_FORM = 1.5
SLIP_CHANCE = 0.03


class Filling:
    """`data` is what the browser sends, and `changed` names the fields that the person touched."""

    def __init__(self, walk, person, page, offer, chosen=None):
        """With `chosen`, they fill in that and what is required, and they make no slips."""
        self.walk, self.person, self.page, self.dice = walk, person, page, walk.dice
        self.careful = chosen is not None
        self.data, self.changed = {}, set()
        controls = _controls(page, offer)
        self._whim = 0 if self.careful else min(0.5, CHANGES_PER_FORM / max(len(controls), 1))
        for name, inputs in controls.items():
            before = _values(inputs)
            if name in (chosen or {}):
                after = chosen[name] if isinstance(chosen[name], list) else [chosen[name]]
            else:
                after = self._fill(name, inputs, before, touched=offer.element in inputs)
            self.data[name] = after
            if after != before and inputs[0].get("type") != "hidden":
                self.changed.add(name)
        self.data |= {name: [value] for name, value in offer.sends.items()}
        if offer.has("self::button[@name] | self::input[@type='submit'][@name]"):
            self.data[offer.element.get("name")] = [offer.element.get("value", "")]
        # Whether the page could not know what would be asked of it.
        self.is_open_ended = any(each[0].get("type") != "hidden" for each in controls.values())

    def _fill(self, name, inputs, before, touched):
        first = inputs[0]
        kind = first.get("type", first.tag)
        whim = touched or self.dice.random() < self._whim
        if kind == "hidden":
            return [self.dice.choice(ZONES)] if name == "time_zone" else before
        if kind == "checkbox" and len(inputs) == 1 and name != "_selected_action":
            return ([] if before else [first.get("value", "on")]) if whim else before
        if kind in ("checkbox", "radio", "select"):
            choices = [each for each in _choices(inputs) if each]
            unanswered = not any(before) and (name in _ASKED or "required" in first.attrib)
            return [self.dice.choice(choices)] if choices and (whim or unanswered) else before
        if not self.careful and self.dice.random() < SLIP_CHANCE:
            return [self.dice.choice(SLIPS)]
        known = self._known_answer(name, kind)
        if known is not None:
            return [known]
        needed = not any(before) and (name in _ASKED or "required" in first.attrib)
        if name == "homepage" or not (whim or needed):  # nobody sees the trap for robots
            return before
        return [self._anything(first, kind)]

    def _known_answer(self, name, kind):
        person = self.person
        if kind == "password":
            return PASSWORD
        if name == "login" or (name == "username" and self._asks_for_a_password()):
            return person.name
        if name == "email":
            moving = self.page.route == "account_email" and self.dice.random() < 0.5
            return f"new.{person.address}" if moving else person.address
        if name == "name" and self.page.route in ("table", "friends", "organise"):
            return str(self.dice.choice(list(self.walk.village.users.values()) or [person]))
        if name == "sign_up_code" and not self.page.route.startswith("admin:"):
            return SiteSettings.current().sign_up_code
        if name == "code":
            return self._code()
        return None

    def _asks_for_a_password(self):
        return bool(self.page.find("//input[@name='password1']"))

    def _code(self):
        if self.page.route.startswith("mfa_"):
            if self.page.route == "mfa_activate_totp":
                self.person.two_factor_key = words_of(self.page.find("//*[@id='key']")[0])
            return code_from(self.person.two_factor_key) if self.person.two_factor_key else "0"
        heard = (model.objects.values_list("code", flat=True) for model in (Match, Tournament))
        return self.dice.choice(sorted(code for codes in heard for code in codes) or ["ABC234"])

    def _anything(self, control, kind):
        match kind:
            case "number":
                lowest = int(control.get("min", 0))
                return str(self.dice.randint(lowest, int(control.get("max", lowest + 9))))
            case "datetime-local":
                return in_hours(self.dice.choice((1, 12, 30)))
            case "time":
                return f"{self.dice.randrange(24):02}:00"
            case "email":
                return self.person.address
        return self.dice.choice(WORDS)


_ASKED = ("text", "reason", "action", "actions", "_selected_action")  # though not marked required


def in_hours(hours):
    return f"{timezone.now() + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


def _controls(page, offer):
    """The inputs that go with a press, by name."""
    if offer.element is None or offer.is_link:
        return {}
    holders = [offer.element]
    if offer.form is not None and not (offer.by_htmx and offer.method == "GET"):
        holders.append(offer.form)
    included = offer.element.xpath("ancestor-or-self::*/@hx-include") if offer.by_htmx else []
    for selector in included[-1].split(",") if included else ():
        if selector.startswith("#"):
            holders += page.find(f"//*[@id='{selector[1:]}']")
    controls = {}
    for holder in holders:
        for each in holder.iter("input", "select", "textarea"):
            usable = each.get("name") and "disabled" not in each.attrib
            if usable and each.get("type") != "submit" and each not in controls.get(each.name, ()):
                controls.setdefault(each.name, []).append(each)
    return controls


def _values(inputs):
    values = []
    for each in inputs:
        if each.tag == "select":
            chosen = each.xpath(".//option[@selected]/@value")
            values += chosen or ([] if each.multiple else each.value_options[:1])
        elif each.tag == "textarea":
            values.append((each.text or "").removeprefix("\n"))
        elif not each.checkable:
            values.append(each.get("value", ""))
        elif each.checked:
            values.append(each.get("value", "on"))
    return [str(value) for value in values]


def _choices(inputs):
    if inputs[0].tag == "select":
        return inputs[0].value_options
    return [each.get("value", "on") for each in inputs]
