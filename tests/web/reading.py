"""Reading pages as a visitor does."""

import csv
import html
import io
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext


def words(response):
    """The text of a page's main part, on one line."""
    assert response.status_code == 200
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", main)).split())


def download(client, path, **query):
    response = client.get(path, {"format": "csv", **query})
    assert response.status_code == 200
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def queries(client, path, **query):
    with CaptureQueriesContext(connection) as asked:
        assert client.get(path, query).status_code == 200
    return len(asked)


def column(rows, name):
    """A column of a download by team, as numbers."""
    return {row["Team"]: float(row[name]) if row[name] else None for row in rows}
