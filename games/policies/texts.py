"""Which text a page shows, and as what HTML."""

from django.utils import translation
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from accounts.models import SiteSettings

from . import privacy, terms

_USUAL = {"privacy": privacy.text, "terms": terms.text}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def usual(field: str) -> str:
    """For a field of `SiteSettings`, such as "terms_ko"."""
    page, language = field.split("_")
    with translation.override(language):
        return _USUAL[page]()


def shown(page: str) -> SafeString:
    field = f"{page}_{translation.get_language()}"
    own = SiteSettings.objects.values_list(field, flat=True).first()
    return SafeString(_MARKDOWN.render(own or usual(field)))
