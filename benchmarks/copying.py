"""Storing many rows by PostgreSQL's COPY, which is ten times as quick as `bulk_create`."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models

Row = Mapping[str, Any]


def copy(like: models.Model, rows: Iterable[Row]) -> None:
    """Each row, by column name, says how it differs from `like`."""
    model = type(like)
    usual = {
        field.column: field.get_db_prep_save(getattr(like, field.attname), connection)
        for field in model._meta.concrete_fields
    }
    columns = ", ".join(map(connection.ops.quote_name, usual))
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {model._meta.db_table} ({columns}) FROM STDIN") as stream:
            for row in rows:
                stream.write_row(list((usual | row).values()))
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)
