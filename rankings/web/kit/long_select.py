"""Drop-downs of a league's teams. A template takes a tenth of a second to draw 700 options."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString


def options(choices: Iterable[Any], chosen: Any) -> SafeString:
    chosen, texts = str(chosen), ((str(key), str(label)) for key, label in choices)
    drawn = (
        f'<option value="{escape(key)}"{" selected" * (key == chosen)}>{escape(label)}</option>' for key, label in texts
    )
    return SafeString("".join(drawn))


class LongSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options(self.choices, value))
