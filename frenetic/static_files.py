"""Static files, served from where they are installed: compressed, and never stale.

There is no `collectstatic`. Modules import each other by plain names, so browsers must ask again
each time, and are answered by a hash of the content: packaging can leave a file's date unchanged.
"""

import gzip
import re
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from mimetypes import MimeTypes
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import SuspiciousFileOperation
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.deprecation import MiddlewareMixin

_TYPES = MimeTypes()  # Python's own table: some systems' would have browsers refuse our modules
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _File:
    content_type: str
    etag: str
    plain: bytes
    packed: bytes


class StaticFilesMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method not in ("GET", "HEAD") or not (file := _find(request.path)):
            return None
        takes_gzip = _TAKES_GZIP.search(request.headers.get("Accept-Encoding", ""))
        packed = takes_gzip and len(file.packed) < len(file.plain)
        body = file.packed if packed else file.plain
        headers = {
            "Content-Type": file.content_type,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-cache",
            "ETag": file.etag,
            "Vary": "Accept-Encoding",
        }
        if packed:
            headers["Content-Encoding"] = "gzip"
        response = HttpResponse(body, headers=headers)
        return get_conditional_response(request, etag=file.etag, response=response)


def _find(url: str) -> _File | None:
    if not url.startswith(settings.STATIC_URL):
        return None
    try:
        found = finders.find(url.removeprefix(settings.STATIC_URL))
    except SuspiciousFileOperation:
        return None
    if not found or not (path := Path(found)).is_file():
        return None
    status = path.stat()
    return _read(path, (status.st_ino, status.st_ctime_ns, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=512)
def _read(path: Path, version: tuple[int, ...]) -> _File:
    """`version` is there so that a file which changes is read again."""
    plain = path.read_bytes()
    content_type = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
    if content_type.startswith("text/"):
        content_type += "; charset=utf-8"
    etag = f'W/"{sha256(plain).hexdigest()[:32]}"'  # weak, as both encodings share it
    return _File(content_type, etag, plain, gzip.compress(plain, mtime=0))
