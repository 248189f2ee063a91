from django import template

from accounts.models import User
from games.pages.call import Banner
from games.people import calls

register = template.Library()

# Nothing is lost by leaving these, so a deal takes their reader to the table. Others only call.
_IDLE = {
    *("front", "lobby", "solo", "together", "me", "club"),
    *("tournament", "result", "replay", "retry", "turn_log", "matches", "leaderboard"),
}


@register.simple_tag(takes_context=True)
def call_to_table(context: template.Context) -> dict[str, object]:
    request = context.get("request")
    # A guest who opens the page for logging in is a visitor there, and yet is still an entrant.
    user, _ = getattr(request, "hidden_guest", (getattr(request, "user", None), None))
    route = getattr(request, "resolver_match", None)
    name = route.view_name if route else ""
    # A TV may be a laptop on which an entrant is logged in.
    if not (request and isinstance(user, User)) or name == "big_screen":
        return {}
    if name == "undealt_table":  # It is cached, and shown at a later deal.
        banner = Banner("waiting")
    else:
        banner = Banner.of(calls.of([user.pk]).get(user.pk, ()), request.path)
    return {"banner": banner.html(), "is_idle": name in _IDLE}
