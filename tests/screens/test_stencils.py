from django.utils import translation
from django.utils.safestring import SafeString

from games.screens.stencils import fill


def test_a_hole_is_escaped_unless_it_is_safe_and_is_never_read_as_another_hole():
    def status(text):
        return fill("table/status.html", "en", {}, text=text)

    assert ">&lt;b&gt;100% %(text)s \0text\0</p>" in status("<b>100% %(text)s \0text\0")
    assert "><b>bold</b></p>" in status(SafeString("<b>bold</b>"))


def test_a_percent_sign_in_the_shape_stays():
    assert "100% %(n)s" in fill("table/heading.html", "en", {"game": 1, "goal": "100% %(n)s"})


def test_each_language_and_shape_has_its_own_stencil():
    def hand(language, watching):
        with translation.override(language):
            return fill("table/hand.html", language, {"watching": watching}, slots="")

    assert len({hand(code, watching) for code in ("en", "es") for watching in (True, False)}) == 4
