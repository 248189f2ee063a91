from django.apps import AppConfig


class FreneticConfig(AppConfig):
    name = "frenetic"

    def ready(self) -> None:
        from .celery import app

        # Web processes look jobs up by name too, so they need the tasks that a worker loads.
        app.autodiscover_tasks(force=True)
