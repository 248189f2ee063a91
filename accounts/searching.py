"""Searching the admin's lists, in the same way on every database."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from . import names, typed_text

_MAX_WORDS = 10
_MAX_WORD_LENGTH = 254  # an email address; it is measured once folded, which can lengthen it


class Searchable(admin.ModelAdmin[Any]):
    """Each word must be in one of `search_fields`, or be the whole of one that starts with `=`."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for word in search_term.split()[:_MAX_WORDS]:
            found = Q()
            for field in self.get_search_fields(request):
                found |= _holds(field, word)
            queryset = queryset.filter(pk__in=self.model._base_manager.filter(found).values("pk"))
        return queryset, False


def _holds(field: str, word: str) -> Q:
    if field.startswith("="):
        return Q((field[1:], word.lower()))
    text = (names.fold(word) or word) if "folded_name" in field else word
    return Q((f"{field}__regex", typed_text.pattern(text[:_MAX_WORD_LENGTH])))
