"""The organisers' page for their club's webhook."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.debug import sensitive_post_parameters

from games.clubs.views import find_to_run
from games.models import Webhook
from games.pages.requests import PlayerRequest, attempt, player_form, player_press, spend
from games.rates import Rate
from games.webhooks import addresses, connecting
from games.webhooks.bulletins import Topic
from games.webhooks.forms import WebhookForm


@sensitive_post_parameters("address")
@player_form
def page(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find_to_run(request, club_id)
    webhook = Webhook.objects.filter(club=club).first()
    is_usable = bool(webhook and addresses.of(webhook))
    form = WebhookForm(
        request.POST if request.method == "POST" else None,
        initial={"language": webhook.language if webhook else get_language()},
        has_address=is_usable,
    )

    def save() -> None:
        spend(Rate.WEBHOOK_PRESSES, request)
        connecting.connect(club.id, **form.cleaned_data, by=request.user)

    if form.is_valid():
        attempt(request, save)
        return redirect("club_webhook", club.id)
    context = {"club": club, "webhook": webhook, "is_usable": is_usable, "form": form}
    awaits_retry = webhook and webhook.attempts and not webhook.taken_at
    context["test_waits"] = not awaits_retry and club.bulletins.filter(subject=Topic.TEST).exists()
    return render(request, "webhooks/channel.html", context)


@player_press
def test(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find_to_run(request, club_id)
    if attempt(request, lambda: spend(Rate.WEBHOOK_PRESSES, request)):
        connecting.test(club.id)
    return redirect("club_webhook", club.id)


@player_press
def remove(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find_to_run(request, club_id)
    attempt(request, lambda: connecting.disconnect(club.id, request.user))
    return redirect("club_webhook", club_id)
