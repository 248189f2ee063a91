"""The environment's settings, read and checked together so that one start names every fault."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import TypeVar
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import validate_host

from accounts import machine

from . import addresses, pasteable, paths, push_settings
from .own_hosts import OwnHosts
from .storage import volumes

T = TypeVar("T")

_YES, _NO = ("1", "true", "yes", "on", "y", "ok"), ("0", "false", "no", "off", "n")
_LOG_LEVELS = ("INFO", "WARNING", "ERROR")  # at DEBUG, libraries quote what they send
# Several processes must share one key, and their proxy is seldom on the same machine.
_NEEDED_WITH_REDIS = ("SECRET_KEY", "DATABASE_URL", "TRUSTED_PROXIES")
_THIS_MACHINE = ["127.0.0.0/8", "::1"]
_MAKE_ONE = f"Make one with: {pasteable.new_secret()}"


@dataclass(frozen=True, repr=False)
class Environment:
    production: bool
    debug: bool
    secret_key: str
    two_factor_key: str
    site_url: str
    network_address: str
    allowed_hosts: list[str]
    trusted_proxies: list[IPv4Network | IPv6Network]
    visitor_header: str
    database_url: str
    redis_url: str
    backups: bool
    needs_volume: bool
    mail_server: SplitResult | None
    mail_sender: str
    push_services: list[str]
    webhook_services: list[str]
    vapid_private_key: bytes
    metrics_token: str
    log_level: str


def read() -> Environment:
    faults: list[str] = []

    def checked(reader: Callable[[], T], otherwise: T) -> T:
        try:
            return reader()
        except ImproperlyConfigured as fault:
            faults.append(str(fault))
            return otherwise

    production = checked(in_production, False)
    site_url = checked(lambda: addresses.origin("SITE_URL", os.environ.get("SITE_URL", "")), "")
    mail_server = checked(addresses.mail_server, None)
    network_address = machine.in_url(os.environ.get("FRENETIC_NETWORK_ADDRESS", "").strip())
    usual_hosts = [_host(site_url)] if production else OwnHosts(_host(site_url), network_address)
    given = Environment(
        production=production,
        debug=checked(lambda: _switch("FRENETIC_DEBUG"), False),
        secret_key=key if (key := os.environ.get("SECRET_KEY", "")).strip() else "",
        two_factor_key=checked(lambda: _secret("TWO_FACTOR_KEY"), ""),
        site_url=site_url,
        network_address=network_address,
        allowed_hosts=_words("ALLOWED_HOSTS") or usual_hosts,
        trusted_proxies=checked(lambda: _trusted_proxies(production), []),
        visitor_header=checked(_visitor_header, ""),
        database_url=checked(addresses.database_url, ""),
        redis_url=checked(addresses.redis_url, ""),
        backups=checked(lambda: _switch("FRENETIC_BACKUPS", otherwise="1"), True),
        needs_volume=checked(lambda: _switch("FRENETIC_NEEDS_VOLUME"), False),
        mail_server=mail_server,
        mail_sender=(
            checked(lambda: addresses.mail_sender(site_url), "") if mail_server and site_url else ""
        ),
        push_services=checked(push_settings.services, []),
        webhook_services=checked(push_settings.webhook_services, []),
        vapid_private_key=checked(push_settings.private_key, b""),
        metrics_token=checked(lambda: _secret("METRICS_TOKEN"), ""),
        log_level=checked(_log_level, ""),
    )
    if production:
        faults += _unsafe_in_production(given) + _lost_at_each_deploy(given)
    else:
        faults += _incomplete(given)
    if faults:
        heading = [f"{len(faults)} settings need attention."] if len(faults) > 1 else []
        raise ImproperlyConfigured("\n  ".join(heading + faults))
    return given


def in_production() -> bool:
    return _switch("FRENETIC_PRODUCTION")


def _incomplete(given: Environment) -> list[str]:
    faults = []
    if given.redis_url and not _words("DATABASE_URL"):
        faults.append("REDIS_URL needs DATABASE_URL too, so that workers share the data.")
    if given.mail_server and not _words("SITE_URL"):
        faults.append("EMAIL_URL needs SITE_URL too, for the links in mail.")
    return faults


def _unsafe_in_production(given: Environment) -> list[str]:
    key, site, mail = given.secret_key, given.site_url, given.mail_server
    unsafe = {
        "FRENETIC_DEBUG must be off in production: its pages show hidden cards.": given.debug,
        f"SECRET_KEY must be 50 or more random characters. {_MAKE_ONE}": (
            key.strip() and (_guessable(key, 50) or key.startswith("django-insecure-"))
        ),
        "SITE_URL must begin with https:// in production.": site.startswith("http://"),
        "ALLOWED_HOSTS must not be * in production.": "*" in given.allowed_hosts,
        "ALLOWED_HOSTS must include the host of SITE_URL.": (
            site and not validate_host(_host(site), given.allowed_hosts)
        ),
        "EMAIL_URL would send its password unencrypted. Use smtp+tls:// or smtp+ssl://.": (
            mail and mail.scheme == "smtp" and mail.password
        ),
        "PUSH_SERVICES must all begin with https:// in production.": any(
            origin.startswith("http://") for origin in given.push_services
        ),
        "WEBHOOK_SERVICES must all begin with https:// in production.": any(
            origin.startswith("http://") for origin in given.webhook_services
        ),
    }
    missing = {"SITE_URL must be set in production.": not _words("SITE_URL")} | {
        f"{name} must be set in production when REDIS_URL is.": not _words(name)
        for name in (_NEEDED_WITH_REDIS if _words("REDIS_URL") else ())
    }
    return [fault for fault, found in (missing | unsafe).items() if found]


def _lost_at_each_deploy(given: Environment) -> list[str]:
    """A hosting service gives each deploy a new disk, and keeps only the volumes."""
    folder = paths.chosen_data_dir()
    if _words("REDIS_URL") or (_words("FRENETIC_DATA_DIR") and volumes.holds(folder)):
        return []
    if _words("DATABASE_URL") and not _words("SECRET_KEY"):
        return [
            "SECRET_KEY must be set, unless FRENETIC_DATA_DIR is on a volume. The database would "
            f"outlive a key on a disk that is thrown away, and everyone be logged out. {_MAKE_ONE}"
        ]
    if not _words("DATABASE_URL") and given.needs_volume:
        return [
            f"{folder} is not on a volume, so the next deploy would erase the site. Mount one "
            "there, or set FRENETIC_DATA_DIR to where yours is mounted."
        ]
    return []


def _words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def _host(url: str) -> str:
    return machine.in_url(urlsplit(url).hostname or "")


def _guessable(secret: str, length: int) -> bool:
    return len(secret) < length or len(set(secret)) < 5


def _switch(name: str, otherwise: str = "0") -> bool:
    """Unknown words are refused, so that a typo cannot turn production's checks off."""
    word = os.environ.get(name, "").strip().lower() or otherwise
    if word not in _YES + _NO:
        raise ImproperlyConfigured(f"{name} must be 1 or 0.")
    return word in _YES


def _trusted_proxies(behind_one: bool) -> list[IPv4Network | IPv6Network]:
    words = _words("TRUSTED_PROXIES") or (_THIS_MACHINE if behind_one else [])
    try:
        networks = [ip_network(word) for word in words]
    except ValueError:
        raise ImproperlyConfigured(
            "TRUSTED_PROXIES must list addresses or networks like 10.0.0.0/8"
        ) from None
    if any(network.prefixlen == 0 for network in networks):
        raise ImproperlyConfigured("TRUSTED_PROXIES must not include every address.")
    return networks


def _visitor_header() -> str:
    name = os.environ.get("VISITOR_HEADER", "").strip() or "X-Forwarded-For"
    if not re.fullmatch(r"[A-Za-z0-9-]+", name):
        raise ImproperlyConfigured("VISITOR_HEADER must be a header's name, like Fly-Client-IP")
    return name


def _secret(name: str) -> str:
    secret = os.environ.get(name, "").strip()
    if secret and _guessable(secret, 32):
        raise ImproperlyConfigured(f"{name} must be 32 or more random characters. {_MAKE_ONE}")
    return secret


def _log_level() -> str:
    level = os.environ.get("LOG_LEVEL", "").strip().upper() or "WARNING"
    if level not in _LOG_LEVELS:
        raise ImproperlyConfigured("LOG_LEVEL must be INFO, WARNING or ERROR.")
    return level
