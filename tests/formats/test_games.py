import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankings.formats.games import read_games
from rankings.formats.problems import BadFile, Question
from rankings.formats.records import Hints
from tests.formats.workbooks import workbook

HEADER = "date,home,away,home_score,away_score"
ASH_BEAT_ELM = ("2024-01-15", "Ash", "Elm", 60, 55)


def read(text, **hints):
    return read_games(text if isinstance(text, bytes) else text.encode(), Hints(**hints))


def games(text, **hints):
    reading = read(text, **hints)
    assert reading.problems == []
    return [
        (str(r.date), r.home, r.away, r.facts.get("home_score"), r.facts.get("away_score")) for r in reading.records
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n2024-01-15,Ash,Elm,60,55",
        "Date,Visitor/Neutral,PTS,Home/Neutral,PTS\nMon Jan 15 2024,Elm,55,Ash,60",
        "Date,Home Team,Away Team,Result\n15/01/2024 19:00,Ash,Elm,60 - 55",
        "Date,Away,Home,Score\n2024-01-15,Elm,Ash,55–60",
        "Date,Away,Home,Score (home-away)\n2024-01-15,Elm,Ash,60-55",
        "Date,Home,Away,1,2,Score\n2024-01-15,Ash,Elm,30-30,30-25,60-55",
        "Date,Visitor,Score,Home,Score\n2024-01-15,Elm *,55,at Ash,60",
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR\nE0,15/01/24,Ash,Elm,60,55,H",
        "Date,Winner,Pts,,Loser,Pts\n2024-01-15,(8) Ash,60,,#12 Elm,55",
        "Date,Winner,Loser,Score,Site\n2024-01-15,No. 3 Ash,Elm,60-55,H",
        "Date,Team,Opponent,Site,W/L,Score\n2024-01-15,Elm,Ash,A,L,55-60",
        "Date,Team,Opponent,Result\n2024-01-15,Elm,@ Ash,L 60-55",
        "Date,School,Opponent,H/A,Result,Tm,Opp\n2024-01-15,Ash,Elm,Home,W,60,55",
        ",Home,,Away,\nDate,Team,Score,Team,Score\n2024-01-15,Ash,60,Elm,55",
        "Year,Date,Home,Away,Score\n2024,Jan 15,Ash,Elm,60:55",
        "2024-01-15 @Ash                      60  Elm                      55",
        "2024-01-15 Elm 55 @Ash 60 O1 Salem, OR",
    ],
)
def test_each_layout_gives_the_same_game(text):
    assert games(text) == [ASH_BEAT_ELM]


def test_a_winner_marked_away_is_the_visitor_and_n_is_neutral():
    reading = read("Date,Winner,Pts,,Loser,Pts\n2024-01-15,Ash,60,@,Elm,55\n2024-01-16,Ash,9,N,Fir,3")
    assert [(r.home, r.facts["home_score"], r.facts["neutral"]) for r in reading.records] == [
        ("Elm", 55, False),
        ("Ash", 9, True),
    ]


def test_masseys_flags_give_overtime_playoff_forfeit_and_schedule():
    lines = [
        "2024-03-01  Schalke 04               85  Elm                      77 PO2      Final 4, MN",
        "2024-03-02  Ash                       2 @Elm                       0 F",
        "2024-03-03  Ash                       0 @Fir                       0 Sch",
    ]
    final, forfeit, scheduled = read("\n".join(lines)).records
    assert (final.home, final.facts["neutral"], final.facts["overtimes"]) == ("Schalke 04", True, 2)
    assert final.facts["stage"] == "postseason"
    assert (forfeit.home, forfeit.facts["status"], forfeit.facts["forfeited_by"]) == ("Elm", "forfeit", "home")
    assert scheduled.score is None


@pytest.mark.parametrize(
    ("cell", "facts"),
    [
        ("60-55 (2OT)", {"home_score": 60, "away_score": 55, "overtimes": 2}),
        ("(3) 1–1 (4)", {"home_score": 1, "away_score": 1, "shootout_winner": "away"}),
        ("1-1 (5-4 pens)", {"home_score": 1, "away_score": 1, "shootout_winner": "home"}),
        ("2-0 forfeit", {"home_score": 2, "away_score": 0, "status": "forfeit", "forfeited_by": "away"}),
        ("1-1 (4-5)", {"home_score": 1, "away_score": 1, "shootout_winner": "away"}),
        ("1-1 (1-0)", {"home_score": 1, "away_score": 1}),
        ('"2-0 (25-20, 25-18)"', {"home_score": 2, "away_score": 0}),
        ("2-1 a.e.t.", {"home_score": 2, "away_score": 1, "overtimes": 1}),
        ("PPD", {"status": "postponed"}),
        ("-", {}),
    ],
)
def test_a_result_cell_can_say_more_than_the_score(cell, facts):
    assert read(f"date,home,away,result\n2024-01-15,Ash,Elm,{cell}").records[0].facts == facts


def test_titles_dividers_repeated_headers_and_byes_are_skipped_each_with_its_reason():
    rows = ["Metro League", HEADER, "January,January,January,,", "2024-01-15,Ash,Elm,60,55", HEADER]
    reading = read("\n".join([*rows, "2024-01-22,Ash,BYE,,", "Total,,,60,55"]))
    assert len(reading.records) == 1
    assert {skip.where: skip.reason for skip in reading.skipped} == {
        "Line 1": "A title above the table",
        "Line 3": "A divider or note, not a game",
        "Line 5": "The header again",
        "Line 6": "No opponent yet, or a bye",
        "Line 7": "A divider or note, not a game",
    }


def test_a_damaged_line_of_massey_text_is_a_bad_row_and_a_caption_is_not():
    reading = read("Games to 2024-01-16 10:30\n2024-01-15 Elm 55 @Ash 60\n2024-1-16 Elm 51 @Fir 49")
    assert [skip.where for skip in reading.skipped] == ["Line 1"]
    assert [problem[:6] for problem in reading.problems] == ["Line 3"]


def test_a_fixture_without_a_date_is_skipped_but_a_result_without_one_is_a_bad_row():
    reading = read(f"{HEADER}\nWeek 2,Jan 12-14,,,\nTBD,Ash,Elm,,\nTBD,Ash,Fir,60,55")
    assert [skip.reason for skip in reading.skipped] == ["A divider or note, not a game", "No date yet"]
    assert reading.problems == ['Line 4: "TBD" is not a date.']


@pytest.mark.parametrize(
    ("heading", "marks"), [("Neutral", ("Y", "N")), ("Neutral", ("N", "")), ("stadium_neutral", "10")]
)
def test_the_ways_to_mark_a_neutral_site(heading, marks):
    reading = read(f"date,home,away,{heading}\n2024-01-15,Ash,Elm,{marks[0]}\n2024-01-16,Ash,Elm,{marks[1]}")
    assert [bool(record.facts.get("neutral")) for record in reading.records] == [True, False]


def test_tba_is_a_team_once_it_has_a_result():
    assert len(games(f"{HEADER}\n2024-04-15,TBA,NYA,3,2\n2024-04-16,TBA,NYA,,")) == 2


def test_an_unnamed_column_of_overtime_marks_is_read():
    reading = read("Date,Visitor,PTS,Home,PTS,,Notes\n2024-01-15,Elm,55,Ash,60,2OT,\n2024-01-16,Elm,5,Fir,6,,")
    assert [record.facts["overtimes"] for record in reading.records] == [2, 0]


def numbers(rows, heading="Game", more="", away="Visitor"):
    """Each row is a game's number, its day of January and its two teams, as in `2 15 AB`."""
    lines = [f"{row[:-6]},2024-01-{row[-5:-3]},{row[-2]},{row[-1]}" for row in rows.split(", ")]
    return [record.number for record in read("\n".join([f"{heading},Date,Home,{away}{more}", *lines])).records]


@pytest.mark.parametrize(
    "rows",
    [
        "1 11 AB, 2 12 AB, 3 13 AB",
        "1 15 AB, 2 15 CD, 3 15 EF, 1 16 AC, 2 16 BE, 3 16 DF",
        "1 11 AB, 1 12 AB, 1 13 AB, 1 14 AB, 1 15 AB, 2 15 CD, 3 15 EF",
        "11 15 AB, 12 15 AB",
    ],
    ids=["a season", "two nights", "mostly single games", "serial numbers"],
)
@pytest.mark.parametrize("more", ["", ",Stage"])
def test_a_game_column_that_only_counts_is_not_read_as_doubleheaders(rows, more):
    assert set(numbers(rows, more=more)) == {None}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1 15 AB, 2 15 BA, 1 15 CD", [1, 2, 1]),
        ("3 15 AB, 1 15 AB, 2 15 AB", [3, 1, 2]),
        (" 15 AB, 2 15 AB,  15 CD", [None, 2, None]),
        ("2 15 AB, 2 15 CD", [2, 2]),
        ("4 15 AB", [4]),
        ("1 15 AB, 1 15 CD, 1 15 EF, 2 15 GH", [1, 1, 1, 2]),
    ],
)
def test_a_game_column_that_fits_doubleheaders_numbers_them(rows, expected):
    assert numbers(rows) == expected


@pytest.mark.parametrize(
    ("rows", "written"),
    [("1 15 AB, 2 15 CD", [1, 2]), ("2 15 CD, 3 15 EF", [2, 3]), ("2 15 CD, 1 15 AB, 3 15 EF, 2 15 GH", [2, 1, 3, 2])],
)
def test_a_game_column_that_could_be_either_is_refused_until_the_headings_say(rows, written):
    with pytest.raises(BadFile, match=r'this is game 2, but the file has no earlier game of C and D .* "Doubleheader"'):
        numbers(rows)
    assert numbers(rows, "Doubleheader") == numbers(rows, away="away") == numbers(rows, "GAME", away="AWAY") == written
    assert set(numbers(rows, "No.")) == {None}


def test_every_sheet_of_a_workbook_is_read_and_one_without_games_is_reported():
    header = HEADER.split(",")
    data = workbook(Notes=[["Kept by the league"]], A=[header, [45306, "Ash", "Elm", 60, 55]], B=[header, ASH_BEAT_ELM])
    assert games(data) == [ASH_BEAT_ELM] * 2
    assert [skip.where for skip in read(data).skipped] == ['Sheet "Notes"']


@pytest.mark.parametrize(
    ("text", "choice", "hints"),
    [
        ("date,home,away,score\nJan 15,Ash,Elm,60-55", "season", {"season": 2024}),
        ("date,opponent,result\n2024-01-15,vs Elm,W 60-55", "team", {"team": "Ash"}),
        (
            "2024-01-15\tAsh\t60\tElm\t55",
            "columns",
            {"columns": {"date": "1", "home": "2", "home_score": "3", "away": "4", "away_score": "5"}},
        ),
        ("7,Jan 15 2024,Ash,Elm,60-55", "columns", {"columns": {"date": "2", "home": "3", "away": "4", "score": "5"}}),
        (
            "Datum,Heim,Gast,Halbzeit,Ergebnis\n 15.01.2024 12:00 , Ash, Elm, 30 : 31, 60 : 55",
            "columns",
            {"columns": {"date": "Datum", "home": "heim", "away": "Gast", "score": "Ergebnis"}},
        ),
        (
            "date,home,away,for us,for them\n2024-01-15,Ash,Elm,60,55",
            "columns",
            {"columns": {"date": "1", "home": "2", "away": "3", "home_score": "4", "away_score": "5"}},
        ),
    ],
)
def test_what_a_file_leaves_open_is_asked_and_then_read(text, choice, hints):
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.choice == choice
    assert games(text, **hints) == [ASH_BEAT_ELM]


def test_a_file_without_dates_is_refused():
    with pytest.raises(BadFile, match="no dates"):
        read("round,home,away\n1,Ash,Elm")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2024-01-32,Ash,Elm,60,55", "is not a date"),
        (",Ash,Elm,60,55", "date is missing"),
        ("2024-01-15,,Elm,60,55", "home team is missing"),
        ("2024-01-15,Ash,Elm,60,", "one score is missing"),
        ("2024-01-15,Ash,Elm,-6,55", "negative"),
        ("2024-01-15,Ash,Elm,6o,55", '"6o", which is not a number'),
        ("2024-01-15,Ash,Elm,60.5,55", "whole number"),
        ("2024-01-15,Ash,Elm,#REF!,#REF!", "not a number"),
        ("2024-01-15,#N/A,Elm,60,55", "spreadsheet's error"),
        ("2024-01-15;Ash;Elm;60;55", "is not a date"),
        ("2024-01-15,Miami, FL,Elm,60,55", "more cells than the header"),
    ],
)
def test_a_bad_row_names_its_line_and_cause(row, cause):
    (problem,) = read(f"{HEADER}\n2024-01-14,Ash,Fir,1,2\n{row}").problems
    assert problem.startswith("Line 3: ")
    assert cause in problem


def test_scores_that_contradict_the_winner_are_refused():
    assert "does not fit" in read("date,winner,pts,loser,pts\n2024-01-15,Ash,55,Elm,60").problems[0]


WORDS = ["date", "home", "away", "score", "pts", "opponent", "team", "site", "result", "game", "season", "time", "year"]
CELLS = [*WORDS, "", "2024-01-15", "2/29", "Ash", "Elm", "3", "²", "3-1", "W", "@", "1e999", "9" * 30, "25:61", "ff"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(WORDS), max_size=4),
    st.lists(st.lists(st.sampled_from(CELLS) | st.text(max_size=4), min_size=3, max_size=7), max_size=3),
    st.sampled_from(["date,home,away", "date,team,opponent", "date,winner,loser"]),
)
def test_any_table_is_read_or_refused_in_words(header, rows, start):
    text = "\n".join(",".join(row) for row in [[start, *header], *rows])
    try:
        problems = read(text, season=2023).problems
    except BadFile as error:
        problems = error.problems
    assert all(problem.endswith((".", "?")) for problem in problems)


def facts(text, **hints):
    reading = read(text, **hints)
    assert reading.problems == []
    return reading.records[0].facts


@pytest.mark.parametrize(
    "text",
    [
        "Year,Month,Day,Home,Away,Score\n2024,01,15,Ash,Elm,60-55",
        "Day,Month,Year,Home,Away,Score\n15,January,2024,Ash,Elm,60-55",
        "Month,Date,Home,Away,Score\nJanuary,1/15/24,Ash,Elm,60-55",
        "Date,Away,R,Home,R\n2024-01-15,Elm,55,Ash,60",
        "Date,Away,PTS,Home,PTS,Total\n2024-01-15,Elm,55,Ash,60,115",
        "Date,Away,Home,Winner,Score\n2024-01-15,Elm,Ash,Ash,60-55",
        "Date,Away,Home,Winner,Score\n2024-01-15,Elm,Ash,Ash,55-60",
        'Date,Home,Away,Score\n2024-01-15,#3 Ash (9-0),"Elm (7-2, 3-1 Metro)",60-55',
    ],
)
def test_other_ways_to_write_it_give_the_same_game(text):
    assert games(text) == [ASH_BEAT_ELM]


def test_a_rank_after_an_opponent_is_dropped_but_a_clubs_second_team_keeps_its_number():
    assert games("Date,Opponent,Result\n2024-01-15,vs Elm (12),W 60-55", team="Ash") == [ASH_BEAT_ELM]
    assert games("Date,Home,Away\n2024-01-15,Ash (2),Elm")[0][1] == "Ash (2)"


def test_a_winner_that_the_two_scores_contradict_is_refused():
    assert "does not fit a win for Elm" in read(f"{HEADER},winner\n2024-01-15,Ash,Elm,60,55,Elm").problems[0]


def test_a_file_in_which_the_hosts_win_every_game_gets_a_warning():
    rows = [f"2024-01-{day:02},Ash,Elm,60-55" for day in range(1, 21)]
    assert "wins all 20 games" in read("\n".join(["Date,Home,Away,Score", *rows])).warnings[0]
    assert read("\n".join(["Date,Home,Away,Score", *rows, "2024-01-21,Ash,Elm,5-6"])).warnings == []


@pytest.mark.parametrize(
    ("cells", "usual", "extra"),
    [("5-4 (10),", 9, 1), ("5-4 F/10,", 7, 3), ("5-4 (5 inn),", 7, 0), ("5-4,F/11", 9, 2), ("5-4,Final (7)", 9, 0)],
)
def test_innings_beyond_the_usual_are_overtimes(cells, usual, extra):
    game = facts(f"Date,Home,Away,Score,Status\n2024-04-15,Ash,Elm,{cells}", innings=usual)
    assert (game["home_score"], game["away_score"], game["overtimes"]) == (5, 4, extra)


def test_innings_are_refused_in_a_sport_that_has_none():
    assert "no innings" in read("Date,Home,Away,Score\n2024-01-15,Ash,Elm,60-55 (2)").problems[0]


def test_a_number_after_the_date_is_the_game_of_a_doubleheader():
    (game,) = read("Date,Tm,,Opp,W/L,R,RA\nSaturday Apr 1 (2),Ash,@,Elm,L-wo,5,7", season=2023).records
    assert (str(game.date), game.number, game.home, game.score) == ("2023-04-01", 2, "Elm", (5, 7))


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        (",,Match Postponed", "postponed"),
        (",,Game cancelled (snow)", "cancelled"),
        (",,Postponed from May 3", None),
        ("7,3,JV game cancelled", None),
        ("7,0,Elm forfeit", "forfeit"),
        ("W,FF,", "forfeit"),
    ],
)
def test_a_note_sets_the_status_only_where_the_score_bears_it_out(cells, status):
    game = facts(f"{HEADER},notes\n2024-01-15,Ash,Elm,{cells}")
    assert (game.get("status"), game.get("forfeited_by")) == (status, "away" if status == "forfeit" else None)


def test_a_start_time_in_the_score_column_is_not_a_score():
    text = "Date,Home,Away,Score\n2024-01-16,Ash,Fir,19:30\n2024-01-15,Ash,Elm,60-55"
    assert games(text) == [("2024-01-16", "Ash", "Fir", None, None), ASH_BEAT_ELM]
    assert str(facts("Date,Home,Away,Result\n2024-01-15,Ash,Elm,7:30 PM")["time"]) == "19:30:00"


def test_each_sides_points_in_overtime_are_not_a_count_of_overtimes():
    game = facts("Date,Home,OT,Total,Away,OT,Total\n2024-01-15,Ash,6,13,Elm,0,7")
    assert game == {"home_score": 13, "away_score": 7}


def test_games_take_the_date_of_the_row_that_heads_them():
    text = 'Away,Score,Home,Score\n"Mon, Jan 15, 2024"\nElm,55,Ash,60\nClass 2A\nFir,1,Oak,7\n1/16/24\nAsh,5,Fir,6'
    assert games(text) == [ASH_BEAT_ELM, ("2024-01-15", "Oak", "Fir", 7, 1), ("2024-01-16", "Fir", "Ash", 6, 5)]


@pytest.mark.parametrize(
    ("header", "rows", "hosts"),
    [
        ("Winner,Loser", ["@Ash,Elm", "Ash,@Elm", "Ash,Elm"], ["Ash", "Elm", None]),
        ("Winner,Loser", ["Ash,at Elm", "Ash,Elm"], ["Elm", "Ash"]),
        ("Winner,Loser,Home", ["Ash,Elm,Elm", "Ash,Elm,Ash", "Ash,Elm,"], ["Elm", "Ash", None]),
        ("Team,Opponent", ["Ash,Elm (H)", "Ash,Elm (a)", "Ash,Elm (N)"], ["Ash", "Elm", None]),
        ("Team,Opponent,Home", ["Ash,Elm,1", "Ash,Elm,0"], ["Ash", "Elm"]),
        ("Team,Opponent,Home?", ["Ash,Elm,Y", "Ash,Elm,N", "Ash,Elm,"], ["Ash", "Elm", "Elm"]),
        ("Team,Opponent,Home", ["Ash,Elm,A", "Ash,Elm,N"], ["Elm", None]),
        ("Home,Away", ["Ash (N),Elm", "#4Ash,(RV) Elm", "Ash (#4),Elm"], [None, "Ash", "Ash"]),
    ],
)
def test_each_way_to_mark_the_site_finds_the_host(header, rows, hosts):
    reading = read("\n".join([f"Date,{header},Score", *(f"2024-01-15,{row},60-55" for row in rows)]))
    assert {game.pair + game.score for game in reading.records} == {("Ash", "Elm", 60, 55)}
    assert [None if game.facts.get("neutral") else game.home for game in reading.records] == hosts


@pytest.mark.parametrize(
    ("cells", "name", "value"),
    [
        ("60,55,2OT", "overtimes", 2),
        (",,Postponed", "status", "postponed"),
        ("1 (3),1 (4),", "shootout_winner", "away"),
    ],
)
def test_remarks_beside_two_scores_are_read(cells, name, value):
    assert facts(f"{HEADER},result\n2024-01-15,Ash,Elm,{cells}")[name] == value


def test_a_year_column_that_names_a_season_places_dates_across_new_year():
    text = "Year,Date,Home,Away\n2023-24,Dec 15,Ash,Elm\n2023-24,Jan 16,Ash,Fir"
    assert [game[0] for game in games(text)] == ["2023-12-15", "2024-01-16"]


def dates(rows, heading="Year", **hints):
    return [game[0] for game in games("\n".join([f"{heading},Date,Home,Away", *(f"{r},A,B" for r in rows)]), **hints)]


@pytest.mark.parametrize(
    ("rows", "winter"),
    [
        (["2024,Dec 15", "2024,Jan 16"], False),
        (["2023,Dec 15", "2023,Jan 16", "2024,Dec 14"], False),
        (["2024,Dec 15"], True),
        (["2024,Fri Dec 15"], False),
        (["2023,Tue Jan 16"], False),
    ],
)
def test_a_year_column_that_may_mean_the_season_is_refused(rows, winter):
    with pytest.raises(BadFile, match=r'"Season" .* "Calendar year"'):
        dates(rows, winter_sport=winter)


@pytest.mark.parametrize(
    ("heading", "rows", "expected"),
    [
        ("Season", ["2024,Dec 15", "2024,Jan 16"], ["2023-12-15", "2024-01-16"]),
        ("Calendar year", ["2024,Dec 15", "2024,Jan 16"], ["2024-12-15", "2024-01-16"]),
        ("Year", ["2023,Dec 15", "2024,Jan 16", "2024,Dec 14"], ["2023-12-15", "2024-01-16", "2024-12-14"]),
        ("Year", ["2024,Sun Dec 15", "2024,Tue Jan 16"], ["2024-12-15", "2024-01-16"]),
        ("Year", ["2024,2023-12-15", "2024,2024-01-16"], ["2023-12-15", "2024-01-16"]),
    ],
)
def test_a_year_is_read_where_its_heading_or_the_rows_settle_it(heading, rows, expected):
    assert dates(rows, heading, winter_sport=True) == expected


def test_rows_that_differ_only_in_their_teams_each_find_their_own_forfeiter():
    reading = read("date,home,away,forfeited_by\n2024-01-15,Ash,Elm,Elm\n2024-01-16,Elm,Ash,Elm")
    assert [record.facts["forfeited_by"] for record in reading.records] == ["away", "home"]


@pytest.mark.parametrize(("cell", "hour"), [("7:00", 19), ("07:00", 7), ("7:00 am", 7), ("9:00", 9)])
def test_an_early_hour_without_am_or_pm_is_after_noon(cell, hour):
    assert facts(f"Date,Time,Home,Away\n2024-01-15,{cell},Ash,Elm")["time"].hour == hour
