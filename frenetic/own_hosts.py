"""`ALLOWED_HOSTS` for a site that names none.

If any name were answered, a page on the internet could point a name of its own at this machine, and
then use the site from the browser of anyone who can reach it.
"""

import time
from collections.abc import Iterator

from accounts import machine

_LOOPBACK = (".localhost", "127.0.0.1", "[::1]", "0.0.0.0")
_REST_SECONDS = 1


class OwnHosts(list[str]):
    """This machine's names and addresses, which may change while the site runs.

    Django reads the list in order and stops at the first match. So only a name that is not in it
    makes the list look at the machine again, and that happens at most once a second.
    """

    def __init__(self, *given: str) -> None:
        self._fixed = [*_LOOPBACK, *filter(None, given)]
        self._read_at = float("-inf")
        super().__init__(self._read())

    def __iter__(self) -> Iterator[str]:
        known = self.copy()
        yield from known
        if time.monotonic() - self._read_at >= _REST_SECONDS:
            self._read_at = time.monotonic()
            self[:] = self._read()
        yield from (host for host in self.copy() if host not in known)

    def _read(self) -> list[str]:
        addresses = (machine.in_url(str(address)) for address in machine.addresses())
        return list(dict.fromkeys([*self._fixed, *machine.names(), *addresses]))
