"""The admin's own hidden fields, which Django trusts to be as it drew them."""

from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest
from django.urls import Resolver404, resolve

PREFIX = "/admin/"


def check(request: HttpRequest) -> None:
    """Raises `BadRequest`."""
    if "" in (*request.GET.getlist("_to_field"), *request.POST.getlist("_to_field")):
        raise BadRequest("_to_field names no field.")
    if "_saveasnew" in request.POST:
        raise BadRequest("No page offers to save a copy.")
    if ticked := request.POST.getlist("_selected_action"):
        _check_keys(request.path_info, ticked)


def _check_keys(path: str, keys: list[str]) -> None:
    try:
        model_admin = getattr(resolve(path).func, "model_admin", None)
    except Resolver404:
        return
    if model_admin:
        field = model_admin.opts.pk
        try:
            for key in keys:
                field.run_validators(field.to_python(key))
        except ValidationError:
            raise BadRequest("A ticked row has no such key.") from None
