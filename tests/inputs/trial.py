"""Sends awkward values where the survey found a field, and notes what goes wrong."""

import json
import traceback
import unicodedata
from collections import defaultdict
from itertools import groupby
from random import Random
from urllib.parse import quote, urlencode

from asgiref.sync import async_to_sync
from django import forms
from django.test import Client

from frenetic.inputs import bounds
from games.api.v1 import api
from tests.inputs import awkward
from tests.inputs.survey import Controls, Reads, Target, path_of, paths
from tests.tables import PASSWORD

# What a person would type, by a word in the field's name, so that the other fields are reached.
TYPED = {"password": PASSWORD, "email": "new@village.example", "username": "Newt", "login": "Hal"}
TYPED |= {"name": "Hal", "reason": "Rudeness", "note": "Sorry", "text": "Hello", "code": "123456"}


class Trial:
    def __init__(self, monkeypatch):
        self.rng, self.reads = Random(awkward.SEED), Reads(monkeypatch)
        self.offered, self.faults, self.forms, self.requests = defaultdict(list), {}, {}, 0
        self._client = Client(raise_request_exception=False)  # one, as each loads the middleware
        self._watch(monkeypatch)

    def _watch(self, monkeypatch):
        normalize, full_clean = unicodedata.normalize, forms.BaseForm.full_clean

        def normalize_if_quick(form, text):
            if len(text) > 2 * bounds.SHORT_LENGTH:
                runs = groupby(text, lambda each: unicodedata.combining(each) > 0)
                piles = (len(list(run)) for is_mark, run in runs if is_mark)
                assert max(piles, default=0) <= 2 * bounds.SHORT_LENGTH, "A pile was normalised"
            return normalize(form, text)

        def note_form(form):
            if form.is_bound:
                self.forms[type(form)] = form.fields
            full_clean(form)

        monkeypatch.setattr(unicodedata, "normalize", normalize_if_quick)
        monkeypatch.setattr(forms.BaseForm, "full_clean", note_form)

    def send(self, target, query=(), body=(), path=None, **options):
        """Notes any fault, and any field that was read."""
        address = f"{path or target.path}?{urlencode(query, doseq=True)}"
        sent = f"{target.person.role}: {target.method} {address!r:.300} {body!r:.600} {options}"
        self.requests += 1
        with target.person.using(self._client) as browser:
            self.reads.clear()
            if target.method == "GET":
                response = browser.get(address, **options)
            else:
                response = browser.post(address, body or {}, **options)
            target.query |= self.reads.names(response.wsgi_request.GET)
            if response.status_code != 413 and not target.path.startswith("/api/"):
                target.body |= self.reads.names(response.wsgi_request.POST) - {
                    "csrfmiddlewaretoken"
                }
            self._judge(response, sent)
            onward = response.get("Location", "")
            if body and onward.startswith("/") and "login" not in onward:
                self._judge(browser.get(onward), f"{onward} after {sent}")  # it shows what was kept
        return response

    def _judge(self, response, sent):
        if response.streaming:
            async_to_sync(_read)(response)
        if response.status_code >= 500:
            cause = traceback.format_exception(*response.exc_info) if response.exc_info else [sent]
            self.faults.setdefault("".join(cause[-4:-1]), f"{sent}\n{''.join(cause[-4:]):.2000}")

    def survey(self, people, arguments):
        """Those who are turned away at the door are not sent there again."""
        found = []
        for route, kwargs in paths(arguments):
            for person in people:
                getting, posting = (Target(person, route, kwargs, each) for each in ("GET", "POST"))
                if not getting.path.startswith(person.only):
                    continue
                page = self.send(getting)
                if page.status_code == 200 and "html" in page["Content-Type"]:
                    controls = Controls(page.text)
                    posting.untouched, posting.presses = controls.untouched, controls.presses
                    for name, values in controls.offered.items():
                        self.offered[name] = sorted({*self.offered[name], *values})
                if page.status_code < 404 and not _turns_away(page):
                    found.append(getting)
                if not _turns_away(page) or "login" in route:
                    answer = self.send(posting, body=posting.untouched)
                    if answer.status_code not in (404, 405) and not _turns_away(answer):
                        found.append(posting)
                        self._press_everything(posting)
        return found

    def _press_everything(self, target):
        """Some fields are read only after a certain button."""
        for name, value in sorted(target.presses):
            if name in target.body:
                self.send(target, body=target.untouched | {name: value})

    def usual(self, target, name):
        if self.rng.random() < 0.9 and name in target.untouched and target.untouched[name]:
            return target.untouched[name]
        typed = next((value for word, value in TYPED.items() if word in name), "")
        return typed or self.rng.choice(self.offered.get(name) or [""])

    def usual_body(self, target):
        """With all that must be typed, and some of the buttons and boxes."""
        return {
            name: self.usual(target, name)
            for name in sorted(target.body)
            if name in target.untouched or self.rng.random() < 0.7
            if not name.startswith("_") or self.rng.random() < 0.2 or name == "_selected_action"
        }

    def try_route(self, targets):
        """All the targets are one route and method."""
        rng, route = self.rng, targets[0].route
        if readers := [target for target in targets if target.query or target.body]:
            for odd in ("\0", "9" * 20, "a" + awkward.accents(bounds.MAX_LENGTH - 1)):
                self.spoil_everything(rng.choice(readers), odd)
        for part in ("query", "body"):
            for name in sorted({name for target in targets for name in getattr(target, part)}):
                readers = [target for target in targets if name in getattr(target, part)]
                self.spoil(rng.choice(readers), part, name)
        for name in targets[0].kwargs:
            self.spoil_path(rng.choice(targets), name)
        for name in _json_fields(route) if targets[0].method == "POST" else ():
            self.spoil_json(rng.choice(targets), name)

    def spoil(self, target, part, name):
        sent = {"query": {}, "body": self.usual_body(target)}
        if self.rng.random() < 0.5:
            some = (each for each in sorted(target.query) if self.rng.random() < 0.3)
            sent["query"] = {each: self.usual(target, each) for each in some}
        sent[part][name] = awkward.value(self.rng, self.usual(target, name))
        options = {"headers": {"HX-Request": "true"}} if self.rng.random() < 0.3 else {}
        if target.method == "POST" and self.rng.random() < 0.7:
            sent["body"] = urlencode(sent["body"])
            options["content_type"] = "application/x-www-form-urlencoded"
        self.send(target, **sent, **options)

    def spoil_everything(self, target, odd):
        self.send(
            target, *(dict.fromkeys(sorted(each), odd) for each in (target.query, target.body))
        )

    def spoil_path(self, target, name):
        mark = "7071"  # which every converter takes
        if path := path_of(target.route, target.kwargs | {name: mark}):
            odd = self.rng.choice(["0", "9" * 18, awkward.value(self.rng)])
            self.send(target, body=self.usual_body(target), path=path.replace(mark, quote(odd)))

    def spoil_json(self, target, name):
        body = {"id": "a", "step": 0, "move": {"type": "resign"}} if "order" in target.route else {}
        body[name] = awkward.json_value(self.rng)
        self.send(target, body=json.dumps(body), content_type="application/json")


async def _read(response):
    return [piece async for piece in response]


def _turns_away(response):
    doors = ("/accounts/login/", "/admin/login/", "/accounts/keep/")
    return response.status_code in (401, 403) or response.get("Location", "").startswith(doors)


def _json_fields(route):
    document = api.get_openapi_schema()
    for operations in document["paths"].values():
        for operation in operations.values():
            if route == f"api:{operation['operationId']}" and "requestBody" in operation:
                schema = operation["requestBody"]["content"]["application/json"]["schema"]
                name = schema["$ref"].rpartition("/")[2]
                yield from document["components"]["schemas"][name]["properties"]
