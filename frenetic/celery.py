"""The Celery app: `celery -A frenetic worker` and `celery -A frenetic beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "frenetic.settings")

app = Celery("frenetic")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # `current_app` is otherwise this app in the importing thread only
