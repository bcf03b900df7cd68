"""Whatever people type stays text, in every output."""

import csv
import io
import json
import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest
from django.core.management import call_command
from icalendar import Calendar

from tests.sitewide.addresses import with_variants
from tests.sitewide.example import awkward
from tests.sitewide.reading import Page, failure, is_html

KINDS = "League Union Site School Ash Conf0 Div0 Cup N Poll Tipster Nobody Note Fan Label File New Failure"
WHOLE = "\"'><script>$\\x$ %s{0} שלום"


@pytest.fixture
def outputs(example, ask):
    """Every page, and every download that a page offers."""
    found = {}
    for name, url in with_variants(example):
        found[url] = response = ask(url, "visitor" if name == "invitation" else "admin")
        assert not failure(response), url
        for link in Page(response.text).values("a", "href") if is_html(response) else ():
            if "format=csv" in link:
                download = urljoin(url, link)
                found[download] = ask(download, "admin")
                assert found[download].status_code == 200, download
    return {url: response for url, response in found.items() if response.status_code == 200}


def test_awkward_names_stay_text_in_every_response(outputs):
    broken, shown = [], {}
    for url, response in outputs.items():
        kind = response["Content-Type"].split(";")[0]
        try:
            assert not re.search(r"[\r\n<]", "".join(response.headers.values())), "a name reached a header"
            shown[kind] = shown.get(kind, "") + "\n".join(READERS[kind](response.text))
        except (AssertionError, ElementTree.ParseError) as error:
            broken.append(f"{url}: {str(error)[:200]}")
    assert not broken, "\n".join(broken)
    assert [kind for kind in KINDS.split() if kind + WHOLE not in shown["text/html"]] == []
    for kind in ("text/csv", "application/json", "text/calendar"):
        assert f"Ash{WHOLE}" in shown[kind], kind
    assert "<script>" in shown["image/svg+xml"]


@pytest.mark.parametrize("command", ["export_games", "export_games --teams", "export_rankings", "backtest --csv"])
def test_commands_print_awkward_names_as_text(example, command):
    output = io.StringIO(newline="")
    call_command(*command.split(), example.league.slug, stdout=output)
    assert f"'{awkward('Ash')}" in read_csv(output.getvalue())


def read_html(text):
    page = Page(text)
    for tag, attributes in page.elements:
        assert tag != "style", "an inline style"
        assert tag != "script" or "src" in attributes or attributes.get("type") == "application/json", "a script"
        assert not [name for name in attributes if not re.fullmatch(r"(?!on|style$)[a-z][\w:-]*", name)], attributes
    texts = [*page.texts, *(value or "" for _, attributes in page.elements for value in attributes.values())]
    assert not [each for each in texts if "&lt;script" in each and "<iframe" not in each], "escaped twice"
    return texts


def read_csv(text):
    rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    assert len({len(row) for row in rows}) == 1, "ragged rows"
    cells = [cell for row in rows for cell in row]
    assert not [cell for cell in cells if re.match(r"\s*(=|@|[+-].*[a-z(])", cell)], "a formula"
    return cells


def read_xml(text):
    root = ElementTree.fromstring(text)
    assert not [each for each in root.iter() if each.tag.endswith("script")]
    return list(root.itertext())


def read_json(text):
    texts = []
    json.loads(text, object_hook=lambda fields: texts.extend(v for v in fields.values() if isinstance(v, str)))
    return texts


def read_calendar(text):
    assert not re.search(r"[\x00-\x08\x0b-\x1f]", text.replace("\r\n", "")), "RFC 5545 allows no control character"
    parts = Calendar.from_ical(text).walk()
    assert not [part for part in parts if part.errors or "X-EVIL" in part]
    return [str(value) for part in parts for value in part.values()]


def read_nameless(text):
    assert "X-Evil" not in text
    return []


READERS = {
    "text/html": read_html,
    "text/csv": read_csv,
    "image/svg+xml": read_xml,
    "application/xml": read_xml,
    "application/json": read_json,
    "text/calendar": read_calendar,
    **dict.fromkeys(("text/plain", "text/css", "text/javascript"), read_nameless),
}
