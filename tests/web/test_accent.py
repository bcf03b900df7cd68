import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankings.web.accent import readable, style_sheet


def test_a_readable_accent_is_left_as_it_is():
    assert "--accent:#8b0000}@media" in style_sheet("#8b0000")


@pytest.mark.parametrize(("accent", "kept"), [("#707070", True), ("#767676", False)])
def test_the_line_falls_where_published_contrast_ratios_put_it(accent, kept):
    # On white these greys have ratios of 4.95 and 4.54.
    assert (readable(accent, "#ffffff", "#000000") == accent) == kept


@settings(derandomize=True, max_examples=50)
@given(st.binary(min_size=3, max_size=3))
def test_any_accent_becomes_dark_on_light_pages_and_light_on_dark_ones(channels):
    def brightness(colour):
        return sum(w * (c / 255) ** 2.2 for w, c in zip((0.2126, 0.7152, 0.0722), bytes.fromhex(colour), strict=True))

    light, dark = re.findall("#([0-9a-f]{6})", style_sheet(f"#{channels.hex()}"))
    assert 1.05 / (brightness(light) + 0.05) > 4.5
    assert (brightness(dark) + 0.05) / (brightness("11161c") + 0.05) > 4.5
