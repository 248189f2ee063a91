"""One walk through the village. Everything that anyone does goes through here, and is checked."""

from collections import Counter
from datetime import timedelta
from random import Random
from urllib.parse import urljoin

from games import clock

from . import invariants, sockets
from .filling import Filling
from .pages import ADDRESS, MOVE, Offer, Page
from .people import role_of
from .steps import Step

MOST_REDIRECTS = 8
NOT_PLAY = ("MOVE resign", "MOVE vote")


class Walk:
    def __init__(self, village, logbook):
        self.village, self.logbook = village, logbook
        self.dice = Random()  # the people's choices. Each episode seeds it
        self.episodes = []  # enough to replay the walk
        self.story = []
        self.pressed = Counter()  # by role and kind of offer
        self.links = []  # that pages gave people to share
        self.notices = []  # the kind of each that was mailed
        self.moves = Counter()  # that people made for themselves, by match id and user id
        self.accounts_used = {person: set() for person in village.people}
        self.guests_who_left = {}  # by logging out: their names, by id
        self.failure = None  # kept until the step ends, since a job would swallow it
        self._facts, self._writes = invariants.facts(self), village.writes
        village.before_mailing = self._check_notice

    def open(self, person, url="/", mail=None):
        """Type an address, or follow a link from outside the site."""
        return self._take(person, None, Offer("GET", urljoin(ADDRESS, url)), mail=mail)

    def press(self, person, offer, page=None, chosen=None):
        """On their present page, unless another is given. `chosen` is what they fill in."""
        return self._take(person, page or person.page, offer, chosen)

    def look_again(self, person):
        """Bring their page up to date, as its socket or a reload would."""
        page = person.page
        if page is None or page.status != 200 or not page.can_be_reloaded:
            self.open(person)
        elif page.version != self.village.version:
            self.open(person, page.url)
        return person.page

    def wait(self, site_is_down=False, **span):
        step = Step(clock.now(), waited=timedelta(**span), site_was_down=site_is_down)
        self._begin(step)
        (self.village.go_down_for if site_is_down else self.village.pass_time)(step.waited)
        self.village.take_a_census()
        self._check(step)

    def _take(self, person, page, offer, chosen=None, mail=None):
        village = self.village
        user = village.users.get(person)
        step = Step(clock.now(), person=person, user=user, role=role_of(user), offer=offer)
        step.page, step.mail = page, page.mail if page else mail
        step.fresh = page is not None and page.version == village.version
        self._begin(step)
        self.pressed[step.role, offer.kind] += 1
        if offer.method != "GET":
            village.version += 1
        if offer.method == MOVE:
            self._move(step)
        else:
            step.filling = Filling(self, person, page, offer, chosen) if page else None
            self._request(step)
            village.take_a_census([person] if offer.method == "GET" else None)
            self._show(step)
            if user and user.is_guest and step.kind == "POST account_logout":
                self._note_leaving(person, user)
        self._check(step)
        self._try_links(person)
        return step

    def _begin(self, step):
        self.story.append(step)
        # Afresh for each step, since the site draws on its luck for some things only once.
        self.village.luck.seed(f"{self.episodes[-1:]}{len(self.story)}")

    def _note_leaving(self, person, guest):
        if self.village.users.get(person) != guest:  # an old form may have been refused
            self.guests_who_left[guest.pk] = guest.username

    def _move(self, step):
        if sockets.would_open(step.user):
            if step.kind == "MOVE claim":
                self.village.take_a_moment()
            step.refused_move = sockets.send_move(step.user, step.page, step.offer)
            self.village.after_a_request()
            if not step.refused_move and step.kind not in NOT_PLAY:
                self.moves[step.page.named["match_id"], step.user.pk] += 1

    def _request(self, step):
        """Send it, and follow wherever it leads."""
        method, url = step.offer.method, step.offer.url
        data = step.filling.data if step.filling else None
        htmx = step.offer.by_htmx
        step.had_unread_messages = step.person.has_unread_messages()
        for _ in range(MOST_REDIRECTS):
            headers = {"HX-Request": "true", "HX-Current-URL": step.page.url} if htmx else {}
            response = step.person.send(method, url, data or None, headers)
            self.village.after_a_request()
            step.trail.append((url, response.status_code))
            if response.has_header("HX-Refresh"):
                onward, htmx = step.page.url, False
            elif response.has_header("HX-Redirect"):
                onward, htmx = response["HX-Redirect"], False
            elif not (onward := response.get("Location")):
                break
            url = urljoin(url, onward)
            if response.status_code != 307:
                method, data = "GET", None
        step.answer = Page(url, response, self.village.version)
        step.answer.can_be_reloaded = method == "GET" or url == step.page.url
        step.answer.is_fragment = htmx
        step.answer.mail = step.mail if step.page is None else None

    def _show(self, step):
        answer, person = step.answer, step.person
        if answer.is_fragment and answer.offers and step.page:
            answer.url, answer.route = step.page.url, step.page.route
            answer.can_be_reloaded = True
        elif answer.is_fragment or not answer.is_html:
            return
        person.look_at(answer)
        sockets.keep_page_open(self.village, person)
        self.links += [link for link in answer.shared_links if link not in self.links]
        if user := self.village.users.get(person):
            self.accounts_used[person].add(user.pk)

    def _check(self, step):
        step.before = self._facts
        if not step.only_looked or self._writes != self.village.writes:
            self._facts, self._writes = invariants.facts(self), self.village.writes
        step.after = self._facts
        self.logbook.note(self, step)
        self._report(invariants.of_step(self, step))
        self._stop_if_failed()

    def _check_notice(self, story):
        self.notices.append(story.kind)
        self._report(invariants.of_notice(story))

    def _try_links(self, person):
        """Follow links that nobody in this role has tried on such a page, and then undo it."""
        page, user = person.page, self.village.users.get(person)
        if page is None or page.version != self.village.version:
            return
        role = role_of(user)
        for offer in self.logbook.links_to_try(role, page):
            step = Step(clock.now(), person=person.double(), user=user, role=role, offer=offer)
            step.page, step.fresh, step.is_a_trial = page, True, True
            with self.village.as_if():
                self._request(step)
            self.logbook.note(self, step)
            self.story.append(step)
            self._report(invariants.of_press(self, step))
            self._stop_if_failed()
            self.story.pop()

    def _report(self, faults):
        for fault in faults:
            self.logbook.found(fault, self)

    def _stop_if_failed(self):
        if self.failure:
            raise self.failure
