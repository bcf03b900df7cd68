import re

import pytest
from django.utils.html import strip_tags

from rankings.engine.methods import METHODS, predictors
from rankings.models.league import League
from tests.sitewide.addresses import with_variants
from tests.sitewide.reading import is_html

HEADING = re.compile(r"<(th|dt|caption)\b.*?</\1>", re.DOTALL)


def headings_by_page(example, ask):
    """Prose may still name a hidden method, as Power makes every forecast. The baselines always show."""
    baselines = "|".join(re.escape(each.label) for each in predictors(example.league.sport_rules) if each.is_baseline)
    for name, url in with_variants(example):
        if url.startswith(f"/{example.league.slug}/") and ".svg" not in url:
            response = ask(url)
            if is_html(response := ask(response.url) if name == "what_if" else response):
                headings = " ".join(strip_tags(each[0].replace("<", " <")) for each in HEADING.finditer(response.text))
                yield name, re.sub(baselines, "", headings)


@pytest.mark.parametrize(("shown", "pages"), [("power", {"standings", "what_if"}), ("elo", {"rankings", "seeding"})])
def test_a_hidden_method_has_no_figure_on_any_page(example, ask, shown, pages):
    hidden = [key for key in METHODS if key != shown]
    League.objects.filter(pk=example.league.pk).update(hidden_methods=hidden, default_method=shown)
    headings = list(headings_by_page(example, ask))
    found = {key: {name for name, text in headings if method.label in text} for key, method in METHODS.items()}
    assert found.pop(shown) >= pages
    assert found == {key: set() for key in hidden}
