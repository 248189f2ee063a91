"""What a messenger shows of a tournament's link, in its organiser's language and time zone."""

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.history.screen.previews import Preview, in_the_language_of
from games.tournaments import stage
from games.tournaments.overview import Overview
from games.webhooks import texts


def of(overview: Overview) -> Preview:
    """A messenger keeps it, so it tells nothing that is true only for minutes."""
    tournament = overview.tournament
    with in_the_language_of(tournament.organiser):
        description = _("A quick card game: snatch your rivals’ discards. It plays in the browser.")
        is_private = tournament.club is not None and tournament.club.is_private
        if overview.podium and not is_private:
            description = " ".join(texts.standing(texts.podium_of_night(tournament)))
        elif tournament.is_over:
            description = stage.of(overview).name
        elif tournament.starts_at:
            local = timezone.localtime(tournament.starts_at)
            description = f"{date_format(local, _('l j F, H:i'))} {local.tzname()} · {description}"
        return Preview(tournament.name, description, get_language())
