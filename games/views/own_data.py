from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from . import PlayerRequest


@login_required
@require_safe
def download_data(request: PlayerRequest) -> HttpResponse:
    return render(request, "people/download_data.html")


@login_required
@require_safe
def delete_account(request: PlayerRequest) -> HttpResponse:
    return render(request, "people/delete_account.html")
