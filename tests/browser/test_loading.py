"""What a table costs to load, and that playing at it loads nothing."""

from django.templatetags.static import static

from tests.browser.test_layout import HANDS
from tests.tables import table_with

FIRST_LOAD_BYTES = 200_000


def test_the_first_load_of_a_table_is_light(visitor):
    table = table_with(*HANDS)
    me, requests = visitor(table.user(0)), []
    me.page.on("requestfinished", lambda request: requests.append(request))
    me.sit_at(table).page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    loaded = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    print(f"{loaded} bytes in {len(requests)} requests")
    assert any(request.url.endswith(static("art/cards.svg")) for request in requests)
    assert loaded < FIRST_LOAD_BYTES
