"""Files for a browser to save."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header


def attachment(data: bytes, kind: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, content_type=f"{kind}; charset=utf-8", headers=headers)


def download(pieces: Iterator[str], name: str, content_type: str) -> StreamingHttpResponse:
    """One that is made while it is sent."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(_one_by_one(pieces), content_type=content_type, headers=headers)


async def _one_by_one(pieces: Iterator[str]) -> AsyncIterator[str]:
    """Under ASGI, Django would gather a plain iterator whole before sending any of it."""
    while piece := await sync_to_async(lambda: next(pieces, ""))():
        yield piece
