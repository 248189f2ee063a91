"""The Celery app: `celery -A frenetic worker` and `celery -A frenetic beat`."""

import os
import sys

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "frenetic.settings")

app = Celery("frenetic")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # `current_app` is otherwise this app in the importing thread only


@signals.celeryd_init.connect
@signals.beat_init.connect
def _require_redis(**_: object) -> None:
    if settings.EMBEDDED:
        sys.exit("frenetic: Celery needs REDIS_URL. Without it, the site runs its own jobs.")
