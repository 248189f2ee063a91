"""Settings for both modes. `docs/hosts/hosting.md` lists the environment variables."""

import os
from pathlib import Path
from urllib.parse import unquote

import django_stubs_ext
import fontpkg_lilita_one
from csp.constants import NONE, SELF
from django.conf import global_settings

from . import __version__, addresses, environment, logs
from .paths import ASSETS, backup_dir, stored_key
from .storage import options as storage

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's generic classes

_given = environment.read()

VERSION = __version__
PRODUCTION = _given.production
DATABASE_URL = _given.database_url
REDIS_URL = _given.redis_url
SITE_URL = _given.site_url
# Where friends on the same network reach this machine. `frenetic serve` sets it.
NETWORK_ADDRESS = _given.network_address
TUNNELLED = "FRENETIC_TUNNEL" in os.environ  # `frenetic serve --public` sets this too.

# Without Redis there is one process, which runs the Celery jobs itself.
EMBEDDED = not REDIS_URL

DEBUG = _given.debug
SECRET_KEY = _given.secret_key or stored_key("secret-key")
# The stored secret key is not used for this, since backups hold it. One that the host set is safe.
TWO_FACTOR_KEY = _given.two_factor_key or _given.secret_key or stored_key("two-factor-key")
ALLOWED_HOSTS = _given.allowed_hosts

INSTALLED_APPS = [
    "frenetic",
    "accounts",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "csp",
    "django_htmx",
    "servestatic",
]

MIDDLEWARE = [
    "frenetic.probes.ProbeMiddleware",
    "frenetic.proxies.TrustedProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "frenetic.static_files.StaticFilesMiddleware",
    "frenetic.to_the_tunnel.ToTheTunnelMiddleware",
    "frenetic.robots.UnlistedMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.api.middleware.ApiMiddleware",
    "frenetic.inputs.middleware.BoundsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.PreferencesMiddleware",
    "accounts.middleware.KnownDeviceMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "frenetic.way_back.WayBackMiddleware",
    "games.moderation.middleware.BarredMiddleware",
    "games.guests.middleware.GuestMiddleware",
    "accounts.two_factor.middleware.TwoFactorMiddleware",
]

ROOT_URLCONF = "frenetic.urls"
ASGI_APPLICATION = "frenetic.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site_settings",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS: list[Path | tuple[str, Path]] = [
    ASSETS / "static",
    ("fonts", fontpkg_lilita_one.ROOT / "files"),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "frenetic.static_files.FingerprintedStorage"},
}
SERVESTATIC_USE_MANIFEST = SERVESTATIC_USE_STATIC_ROOT = False  # the middleware names the folder
SERVESTATIC_MAX_AGE = 0  # This is for plain names. Fingerprinted files are cached for good.
SERVESTATIC_ALLOW_ALL_ORIGINS = False

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("ko", "한국어")]
LOCALE_PATHS = [ASSETS / "locale"]
LANGUAGE_COOKIE_NAME = "frenetic_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

# --- Storage ---

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASE_THREADS = 8  # for sockets and timers, in each web process
# How many requests of each kind a web process serves at once: see `frenetic.lanes`.
REQUEST_LANES = {"pages": 3, "accounts": 2, "orders": 2, "replays": 1, "files": 1}

REDIS_TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}

_CONNECTIONS = DATABASE_THREADS + sum(REQUEST_LANES.values())
DATABASES = {
    "default": storage.postgresql(DATABASE_URL, _CONNECTIONS) if DATABASE_URL else storage.sqlite()
}
# The limits on logging in count in the cache, so every server must share it.
CACHES = {
    "default": storage.local_cache()
    if EMBEDDED
    else storage.shared_cache(REDIS_URL, REDIS_TIMEOUTS)
}

BACKUPS = _given.backups  # whether the site makes them by itself
BACKUP_DIR = backup_dir(DATABASES["default"]["NAME"] if DATABASE_URL else "")
BACKUP_DAYS, BACKUP_MONTHS = 7, 4
NEEDS_VOLUME = _given.needs_volume  # In a container, whatever is not on one gets thrown away.

# --- Jobs ---

_SWEEPS = {"games.sweep": 1, "games.tidy": 600}  # seconds between runs
WEB_SCHEDULE = {"games.pulse": 1} | (_SWEEPS if EMBEDDED else {})
if BACKUPS:
    WEB_SCHEDULE["frenetic.back_up"] = 60  # It only looks whether one is due.
CELERY_BEAT_SCHEDULE = {
    job: {"task": job, "schedule": seconds, "options": {"expires": 5 * seconds}}
    for job, seconds in _SWEEPS.items()
}
CELERY_BROKER_URL = REDIS_URL or "memory://"  # left empty, it would mean a local RabbitMQ
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# The sweep recovers a lost task, so a publish should fail quickly and never block a move.
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_timeout": 3,
    "socket_connect_timeout": 1,
    "socket_keepalive": True,
    "max_retries": 0,
    # Otherwise a worker that loses Redis while it holds a task crashes trying to put it back.
    "ack_emulation": False,
}
CELERY_DB_REUSE_MAX = 10_000  # Celery would otherwise reconnect for each task.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # Unlike the default, it keeps no file.

# --- Mail ---

_mail_server = _given.mail_server
EMAIL_URL_IS_SET = _mail_server is not None
EMAIL_TIMEOUT = 4  # seconds, for each answer: a player is waiting on the page
if _mail_server is None:
    EMAIL_BACKEND = "accounts.mail_server.Backend"
else:
    EMAIL_HOST = _mail_server.hostname
    EMAIL_PORT = _mail_server.port or addresses.MAIL_PORTS[_mail_server.scheme]
    EMAIL_HOST_USER = unquote(_mail_server.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail_server.password or "")
    EMAIL_USE_TLS = _mail_server.scheme == "smtp+tls"
    EMAIL_USE_SSL = _mail_server.scheme == "smtp+ssl"
    DEFAULT_FROM_EMAIL = _given.mail_sender

# --- Web Push ---

PUSH_SERVICES = _given.push_services
WEBHOOK_SERVICES = _given.webhook_services
VAPID_PRIVATE_KEY = _given.vapid_private_key
PUSH_TIMEOUT = 5  # seconds, to connect and for the answer

# --- Accounts ---

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "accounts.backends.NameOrEmailBackend",
    "games.moderation.former_names.FormerNameBackend",
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
PASSWORD_HASHERS = ["accounts.hashers.LowPriorityHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "front"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.entrance.SignupForm",
    "login": "accounts.forms.entrance.LoginForm",
    "change_password": "accounts.forms.passwords.ChangePasswordForm",
    "reset_password": "accounts.forms.passwords.ForgottenPasswordForm",
    "reset_password_from_key": "accounts.forms.passwords.NewPasswordForm",
    "reauthenticate": "accounts.two_factor.forms.PasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"  # `accounts.emails` asks, and nobody has to wait for it
ACCOUNT_CHANGE_EMAIL = True  # A user has one address, and perhaps another that will replace it.
ACCOUNT_PREVENT_ENUMERATION = "strict"  # until an address is confirmed, anyone may give it
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_keys.ResetKeys"
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]  # allauth would offer a mailed code too
ACCOUNT_REAUTHENTICATION_TIMEOUT = 20 * 60  # time enough to install an authenticator app
ACCOUNT_SESSION_REMEMBER = True
# These are high enough that a whole club behind one address never reaches them.
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip,300/h/ip",
    "guest": "200/m/ip,500/h/ip",
    "sign_up_code": "100/10m/ip",  # wrong ones
    "login": "100/m/ip",
    "wrong_password": "10/5m/key",
    "wrong_password_by_address": "80/m/ip",
    # This is for two-factor codes. With no daily limit, a month's guessing would win one time in
    # four.
    "login_failed": "10/5m/key,30/d/key",
    "change_password": "10/m/user",
    "manage_email": "10/m/user",
    "confirm_email": "10/15m/user,10/15m/key",
    "reset_password": "60/15m/ip,5/15m/key",
    "reset_password_from_key": "60/m/ip",
}

MFA_ADAPTER = "accounts.two_factor.adapter.TwoFactorAdapter"
MFA_FORMS = {
    "authenticate": "accounts.two_factor.forms.AuthenticateForm",
    "reauthenticate": "accounts.two_factor.forms.ReauthenticateForm",
    "activate_totp": "accounts.two_factor.forms.ActivateForm",
}
# An unconfirmed address gives no way in, and on a site with no mail it cannot be confirmed.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_TOLERANCE = 1  # One period of 30 s either way allows for slow typing or a phone's clock.

# --- Security ---

# Cookies ignore ports, so the usual names would clash with other Django sites on one machine.
SESSION_COOKIE_NAME = "frenetic_session"
CSRF_COOKIE_NAME = "frenetic_csrf"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # since it was last used
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")
CSRF_FAILURE_VIEW = "frenetic.proxy_mistakes.form_refused"
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
# Over plain HTTP browsers ignore this header, and log an error about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 0  # no form takes one

TRUSTED_PROXIES = _given.trusted_proxies
VISITOR_HEADER = _given.visitor_header
# `TrustedProxyMiddleware` drops this header unless one of them sent it.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PRODUCTION:
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, or preloaded, would bind other sites and take months to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# --- Monitoring ---

METRICS_TOKEN = _given.metrics_token
ALIVE_FILE = os.environ.get("FRENETIC_ALIVE_FILE", "")
LOGGING = logs.options(_given.log_level, as_json=PRODUCTION)
if not DEBUG:
    LOGGING_CONFIG = "frenetic.logs.configure_strictly"
