import pytest

from rankings.formats.limits import MAX_BYTES, MAX_ROWS
from rankings.formats.problems import BadFile
from rankings.formats.rows import read_rows
from tests.formats.workbooks import cell, workbook

TABLE = [["date", "home", "away"], ["2024-01-05", "Peñasco", "St. Mary’s"]]


def cells(data):
    return [row.cells for row in read_rows(data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "ending"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), (", ", " \n")])
def test_encodings_separators_and_line_ends_all_give_the_same_cells(encoding, separator, ending):
    assert cells(ending.join(separator.join(row) for row in TABLE).encode(encoding)) == TABLE


def test_commas_in_a_title_and_in_dates_do_not_hide_the_tabs():
    data = b"Scores, week one, final\ndate\thome\taway\nFri, Jan 5, 2024\tAsh\tElm\n"
    assert cells(data)[2] == ["Fri, Jan 5, 2024", "Ash", "Elm"]


def test_lines_are_numbered_as_an_editor_shows_them():
    assert [row.line for row in read_rows(b'a,b\n\n"two\nlines",c\nd,e')] == [1, 3, 5]


def test_an_open_quote_is_refused_instead_of_swallowing_the_rows_below():
    with pytest.raises(BadFile, match="Line 2: a quotation mark"):
        read_rows(b'a,b\nc,"rain\nd,e\n')


def test_a_workbook_gives_whole_numbers_without_a_point_and_names_its_sheets():
    rows = read_rows(workbook(One=[["Ash", 3.0]], Two=[[], ["Elm", 1.5]]))
    assert [(row.where, row.cells) for row in rows] == [
        ('Sheet "One", line 1', ["Ash", "3"]),
        ('Sheet "Two", line 2', ["Elm", "1.5"]),
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n", "is empty"),
        (lambda: b"x" * (MAX_BYTES + 1), "limit of 25 MB"),
        (lambda: b"a,b\n" * (MAX_ROWS + 1), "300,000 rows"),
        (lambda: b"a," * 300, "250 columns"),
        (lambda: workbook(Far=f'<row r="200000">{cell("CZ200000", 1)}</row>'), "6,000,000 cells"),
        (lambda: workbook(Cut=TABLE)[:200], "not a workbook that can be read"),
    ],
)
def test_a_file_past_a_limit_or_damaged_is_refused_with_the_cause(make, cause):
    with pytest.raises(BadFile, match=cause):
        read_rows(make())


def test_the_unpacked_size_has_a_limit_too(monkeypatch):
    monkeypatch.setattr("rankings.formats.workbook.MAX_UNPACKED_BYTES", 10_000)
    data = workbook(Padded=" " * 20_000)
    assert len(data) < 10_000
    with pytest.raises(BadFile, match="Unpacked"):
        read_rows(data)
