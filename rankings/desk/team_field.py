"""A drop-down of teams."""

from collections.abc import Iterator
from typing import Any

from django import forms

from rankings.web.kit.long_select import LongSelect


class Names(forms.models.ModelChoiceIterator):
    """Making a model of each of a thousand teams would be most of the page's time."""

    def __iter__(self) -> Iterator[Any]:
        yield "", self.field.empty_label
        yield from self.queryset.values_list("pk", "name")


class TeamChoiceField(forms.ModelChoiceField):
    """Its form sets `queryset` to the teams on offer."""

    widget = LongSelect
    iterator = Names

    def __init__(self, **options: Any) -> None:
        super().__init__(None, **options)
