from django import template

from accounts.models import User
from games.models import Breakdown, Report
from games.moderation import reading

register = template.Library()


@register.simple_tag
def broken_matches() -> int:
    return Breakdown.objects.count()


@register.filter
def open_reports(moderator: User) -> int:
    return reading.reports_for(moderator).filter(status=Report.Status.OPEN).count()
