"""Ways to break a stored match."""

from django.db.models import F

from games.models import Match


def _change(table, **columns):
    Match.objects.filter(pk=table.id).update(revision=F("revision") + 1, **columns)


def snapshot(table):
    _change(table, snapshot={"deck": table.match.snapshot["deck"]})


def timing(table):
    _change(table, timing={"window": 7})


def no_players(table):
    """It loads, but makes no sense."""
    _change(table, snapshot=table.match.snapshot | {"players": []})


def swapped_deck(table):
    stored = table.match.snapshot
    _change(table, snapshot=stored | {"deck": stored["deck"][::-1]})


def stray_event(table):
    row = table.match.events.latest("sequence")
    row.pk, row.sequence = None, row.sequence + 1
    row.save()


def missing_event(table):
    table.match.events.filter(sequence=2).delete()


def everything(table):
    snapshot(table)
    timing(table)
    table.match.events.update(data={"type": "dealt"})
