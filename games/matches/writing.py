"""A version's rows: the match's own, and one for each event."""

import json
from collections.abc import Iterator

from games.engine import events as e
from games.models import Match, MatchEvent, formats

from .versions import Version


def write(version: Version, **columns: object) -> bool:
    """Call inside a transaction. False if the match is no longer at the version before."""
    state = version.referee.state
    if version.events_json:
        columns |= {"snapshot": formats.STATE.dump(state), "sequence": state.sequence}
    before = {"revision": version.revision - 1, "moved_at": version.last_moved_at}
    unchanged = Match.objects.filter(pk=version.match_id, **before)
    if not unchanged.update(
        revision=version.revision,
        timing=json.loads(version.timing_json),
        deadline=version.deadline,
        moved_at=version.moved_at,
        **columns,
    ):
        return False
    MatchEvent.objects.bulk_create(
        MatchEvent(
            match_id=version.match_id,
            sequence=sequence,
            deal=deal,
            type=kind,
            data=json.loads(data),
            created_at=version.moved_at,
        )
        for sequence, deal, kind, data in numbered_events(version)
    )
    return True


def numbered_events(version: Version) -> Iterator[tuple[int, int, str, bytes]]:
    """Each one's sequence, deal, type and JSON."""
    after, events = version.referee.state, version.referee.events
    deal = after.deals - sum(isinstance(event, e.Dealt) for event in events)
    for index, event in enumerate(events):
        deal += isinstance(event, e.Dealt)
        yield after.sequence - len(events) + index + 1, deal, event.type, version.events_json[index]
