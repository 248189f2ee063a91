"""A real table's page, where its result is sent in."""

from django.shortcuts import get_object_or_404

from games.models import RealTable
from games.pages.requests import PlayerRequest

from . import find


def find_table(request: PlayerRequest, tournament_id: str, table_id: str) -> RealTable:
    own = RealTable.objects.filter(round__tournament=find(request, tournament_id))
    return get_object_or_404(own.select_related("round__tournament"), pk=table_id)
