"""Reading the pages of standings and odds through their downloads."""

from tests.web import reading


def download(client, path, table, key="Team", **query):
    """A page's table, by the value in one column."""
    return {row[key]: row for row in reading.download(client, path, table=table, **query)}


def figures(rows, *columns):
    return {
        name: tuple(float(row[column]) if row[column] else None for column in columns) for name, row in rows.items()
    }
