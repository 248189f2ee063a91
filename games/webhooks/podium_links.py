"""Links that show a podium to anyone, since a messenger fetches its preview with no login."""

from typing import Any

from games.models import Club, PodiumLink, Season, Tournament

Subject = Tournament | Season


def of(subject: Subject) -> PodiumLink | None:
    return PodiumLink.objects.filter(**_naming(subject)).first()


def make(club: Club, subject: Subject) -> PodiumLink:
    return club.podium_links.get_or_create(**_naming(subject))[0]


def revoke(club: Club, key: str) -> None:
    club.podium_links.filter(pk=key).delete()


def _naming(subject: Subject) -> dict[str, Any]:
    return {"season" if isinstance(subject, Season) else "night": subject}
