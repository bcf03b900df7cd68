"""Any accent colour, shaded until text in it is readable on the site's light and dark pages."""

DEFAULT_ACCENT = "#14569e"
# WCAG 2.2 asks for 4.5 between text and its background. The rest covers the accent's own faint tint in notices.
LEAST_CONTRAST = 4.8
# --wash in site.css: in each scheme, the background that is nearest to the text.
LIGHT_WASH, DARK_WASH = "#f3f5f7", "#1b222b"
SHADES = 100


def style_sheet(accent: str) -> str:
    light, dark = readable(accent, LIGHT_WASH, "#000000"), readable(accent, DARK_WASH, "#ffffff")
    return f":root{{--accent:{light}}}@media screen and (prefers-color-scheme:dark){{:root{{--accent:{dark}}}}}"


def readable(accent: str, background: str, toward: str) -> str:
    """The first shade, on the way from `accent` to `toward`, that stands out enough from `background`."""
    pairs = list(zip(_channels(accent), _channels(toward), strict=True))
    shades = (bytes(round(start + (end - start) * step / SHADES) for start, end in pairs) for step in range(SHADES + 1))
    behind = _channels(background)
    return "#" + next(shade for shade in shades if _contrast(shade, behind) >= LEAST_CONTRAST).hex()


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _contrast(first: bytes, second: bytes) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: bytes) -> float:
    """Relative luminance, as WCAG defines it."""
    shares = (channel / 255 for channel in colour)
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
