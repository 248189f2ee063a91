from celery import shared_task

from . import tables

shared_task(name="demo.keep_tables")(tables.keep)
