"""Version 1, assembled."""

import logging
from functools import cached_property
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from games.engine import Refused
from games.referee import OrderRefusal

from .access import PersonalToken
from .errors import Invalid, refusal
from .routes import account, clubs, history, play, tables, tournaments

logger = logging.getLogger(__name__)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__  # not its module too, which may move

    def get_openapi_schema(self, **_: Any) -> OpenAPISchema:
        return self._document  # anyone may ask for it, and it is slow to make

    @cached_property
    def _document(self) -> OpenAPISchema:
        document = super().get_openapi_schema()
        for schema in document["components"]["schemas"].values():
            # A move's type has a default in Python, but JSON must give it.
            if "const" in (kind := schema.get("properties", {}).get("type", {})):
                kind.pop("default", None)
                schema["required"] = sorted({"type", *schema.get("required", ())})
        return document


api = Api(
    title="Frenetic Village",
    version="1",
    description="Find tables, play at them, and read matches back. Ignore any field that you do "
    "not know: version 1 may gain fields, codes and operations, and will lose none.",
    urls_namespace="api",
    auth=PersonalToken(),
    docs_url=None,  # Swagger and Redoc both need inline styles, which the site's policy forbids
    docs_decorator=require_safe,
)
for _routes in (account, tables, play, history, tournaments, clubs):
    api.add_router("", _routes.router)


@api.exception_handler(Refused)
def _refused(request: HttpRequest, error: Refused) -> HttpResponse:
    return refusal(error.code)


@api.exception_handler(Invalid)
def _invalid(request: HttpRequest, error: Invalid) -> HttpResponse:
    return refusal(OrderRefusal.MALFORMED, error.fields)


@api.exception_handler(ValidationError)
def _wrong_shape(request: HttpRequest, error: ValidationError) -> HttpResponse:
    def field(source: str, *path: object) -> str:
        # A body's path starts with the name of its Python argument.
        return ".".join(map(str, path[1:] if source == "body" else path)) or source

    fields = {field(*fault["loc"]): fault["msg"] for fault in error.errors}
    return refusal(OrderRefusal.MALFORMED, fields)


@api.exception_handler(HttpError)
def _not_json(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refusal(OrderRefusal.MALFORMED, {"body": "Invalid JSON"})


@api.exception_handler(DatabaseError)
def _not_stored(request: HttpRequest, error: DatabaseError) -> HttpResponse:
    logger.error("A call to the API could not reach the database", exc_info=error)
    return refusal(OrderRefusal.TRY_AGAIN)
