"""Static files with fingerprinted names, collected on first use so that no host has to.

They are cached for good, since WebKit draws a blank card while it revalidates a sprite.
"""

import atexit
import shutil
import tempfile
import time
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from platformdirs import user_cache_path
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedManifestStaticFilesStorage

# An old collection may still be in use, by another site or by a server not yet restarted.
KEPT_COLLECTIONS = 8
KEPT_SECONDS = 60 * 60

# Django's own patterns would mistake the comments in htmx's files for imports.
_IMPORT = r'(?P<matched>(?P<lead>\b(?:import|from)[ (])"(?P<url>\.[^"]+\.js)")'
_ICON = r'(?P<matched>(?P<lead>"src": )"(?P<url>[^"]+)")'
_RENAMED = '%(lead)s"%(url)s"'


class FingerprintedStorage(CompressedManifestStaticFilesStorage):
    max_post_process_passes = 30  # one for each link in the longest chain of imports
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        # Django matches these against paths as the system spells them.
        (r"js[/\]*.js", ((_IMPORT, _RENAMED),)),
        ("manifest.json", ((_ICON, _RENAMED),)),
    )

    def __init__(self, location: Path | None = None) -> None:
        super().__init__(location or settings.STATIC_ROOT or collection())


class StaticFilesMiddleware(ServeStaticMiddleware):
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        self.add_files(staticfiles_storage.path(""), self.static_prefix)


def collection() -> Path:
    """The folder of collected files. Every process with the same sources shares it."""
    cache = _cache()
    folder = cache / _digest_of_sources()
    if not folder.is_dir():
        _collect(folder)
        _prune(cache)
    folder.touch()
    return folder


def _cache() -> Path:
    cache = user_cache_path("frenetic-village", appauthor=False) / "static"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except OSError:  # a service's account often has no home
        cache = Path(tempfile.mkdtemp(prefix="frenetic-static-"))
        atexit.register(shutil.rmtree, cache, ignore_errors=True)
    return cache


def _digest_of_sources() -> str:
    """It goes by content, since packaging can leave a changed file's date as it was."""
    digest = sha256(f"{version('django')} {version('servestatic')}".encode())
    digest.update(Path(__file__).read_bytes())
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([".*", "*~"]), key=lambda found: found[0]):
            digest.update(name.encode() + sha256(Path(storage.path(name)).read_bytes()).digest())
    return digest.hexdigest()[:16]


def _collect(folder: Path) -> None:
    """The folder is built elsewhere and then renamed, so no process sees it half made."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as aside:
        draft = Path(aside, "draft")
        command = collectstatic.Command()
        command.storage = FingerprintedStorage(draft)
        call_command(command, interactive=False, verbosity=0)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise


def _prune(cache: Path) -> None:
    with suppress(FileNotFoundError):  # Another process is pruning too.
        last_used = {folder: folder.stat().st_mtime for folder in cache.iterdir()}
        for folder in sorted(last_used, key=last_used.__getitem__)[:-KEPT_COLLECTIONS]:
            if time.time() - last_used[folder] > KEPT_SECONDS:
                shutil.rmtree(folder.rename(folder.with_suffix(".old")), ignore_errors=True)
