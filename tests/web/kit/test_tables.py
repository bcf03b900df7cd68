import csv
import io
import re

import pytest
from django.core.exceptions import BadRequest
from django.http import Http404
from django.utils.html import format_html

from rankings.web.kit import columns
from rankings.web.kit.responses import render_page
from rankings.web.kit.tables import Table

NAN = float("nan")
ROWS = [
    {"team": "beta", "url": "/b/", "record": (1, 1, 2), "rating": -1.5, "rank": 2},
    {"team": "=1+1", "url": '/"x/', "record": (0, 0), "rating": NAN, "rank": NAN},
    {"team": "<i>Cy</i>", "url": None, "record": (3, 0), "rating": 12.345678, "rank": 1, "note": "<b>"},
    {"team": "Zed", "url": "/z/", "record": (0, 2), "rating": -10.0, "rank": 3},
]


class SampleTable(Table):
    team = columns.TeamColumn("Team", link="url", note="note")
    record = columns.RecordColumn("W–L")
    rating = columns.NumberColumn("Rating", signed=True, rank="rank", title="Points above average")


@pytest.fixture
def draw(rf, settings):
    page = "{% load django_tables2 %}{% for table in tables %}{% render_table table %}{% endfor %}"
    loaders = [
        ("django.template.loaders.locmem.Loader", {"page.html": page}),
        "django.template.loaders.filesystem.Loader",
    ]
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [
        {
            **engine,
            "APP_DIRS": False,
            "OPTIONS": {"loaders": loaders, "context_processors": ["django.template.context_processors.request"]},
        }
    ]

    def draw(query="", *tables):
        return render_page(rf.get(f"/page/?{query}"), "page.html", {"tables": tables or [SampleTable(ROWS)]})

    return draw


def download(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def order(response):
    return re.findall(r"beta|=1\+1|Cy|Zed", response.text)


@pytest.mark.parametrize(
    ("sort", "teams"),
    [
        ("rating", ["Zed", "beta", "Cy", "=1+1"]),
        ("-rating", ["Cy", "beta", "Zed", "=1+1"]),
        ("-record", ["Cy", "beta", "Zed", "=1+1"]),
        ("team", ["Cy", "=1+1", "beta", "Zed"]),
    ],
)
def test_a_table_sorts_by_any_column_with_unknown_values_last(draw, sort, teams):
    assert order(draw(f"sort={sort}")) == teams


@pytest.mark.parametrize("sort", ["nonsense", "-", "--team", "team,rating", "%00"])
def test_an_unknown_sort_leaves_the_order_alone(draw, sort):
    assert order(draw(f"sort={sort}")) == ["beta", "=1+1", "Cy", "Zed"]


def test_a_heading_reverses_the_order_and_keeps_the_rest_of_the_query(draw):
    page = draw("season=2024&sort=-rating").text
    assert 'aria-sort="descending"' in page
    assert 'href="/page/?season=2024&amp;sort=rating#table-sample"' in page
    assert 'href="/page/?season=2024&amp;sort=-record#table-sample"' in page


def test_names_notes_and_links_stay_text(draw):
    page = draw().text
    assert '&lt;i&gt;Cy&lt;/i&gt; <span class="sub">&lt;b&gt;</span>' in page
    assert 'href="/&quot;x/"' in page


def test_the_download_is_sorted_like_the_page_and_safe_in_a_spreadsheet(draw):
    assert download(draw("format=csv&table=sample&sort=-rating")) == [
        ["Team", "Wins", "Losses", "Ties", "Rating", "Rating rank"],
        ["<i>Cy</i>", "3", "0", "0", "12.3457", "1"],
        ["beta", "1", "1", "2", "-1.5", "2"],
        ["Zed", "0", "2", "0", "-10.0", "3"],
        ["'=1+1", "0", "0", "0", "", ""],
    ]


def test_two_tables_of_one_class_download_apart(draw):
    def tables():
        return SampleTable(ROWS[:1]), SampleTable(ROWS[3:])

    links = re.findall(r'href="/page/\?(format=csv[^"]*)"', draw("", *tables()).text)
    assert [download(draw(link.replace("&amp;", "&"), *tables()))[1][0] for link in links] == ["beta", "Zed"]


def test_an_unknown_table_or_format_is_refused(draw):
    with pytest.raises(Http404):
        draw("format=csv&table=other")
    with pytest.raises(BadRequest):
        draw("format=xml")


def test_a_render_method_is_escaped_unless_it_is_marked_safe(draw):
    class CustomTable(SampleTable):
        def render_team(self, value):
            return f"<{value}>"

        def render_rating(self, value, record):
            return format_html("<em>{}</em>", record["rank"])

    page = draw("", CustomTable(ROWS[:1])).text
    assert '<a href="/b/">&lt;beta&gt;</a>' in page
    assert "<em>2</em>" in page


def test_an_empty_table_explains_itself(draw):
    page = draw("", SampleTable([], empty_text="No games yet.")).text
    assert "No games yet." in page
    assert "<table" not in page
