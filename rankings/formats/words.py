"""The words that files use for columns and in cells, as `cells.keyword` spells them."""


def meanings(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


def _side(role: str, names: str, short_scores: str) -> dict[str, str]:
    units = ("score", "points", "pts", "goals", "runs", "sets", "setswon", "final", "finalscore", "total")
    teams = [name + tail for name in names.split() for tail in ("", "team", "school", "name", "teamname", "side")]
    scores = [word for team in teams for unit in units for word in (team + unit, unit + team)]
    teams += [f"team{name}" for name in names.split()]
    return {role: " ".join(teams), f"{role}_score": " ".join([*scores, short_scores])}


COLUMNS = meanings(
    _side("team", "team school our", "pf pointsfor goalsfor gf for us rs")
    | _side("opponent", "opponent opp opponents opposition their", "pa pointsagainst goalsagainst ga against them ra")
    | _side("home", "home host homeneutral", "fthg hg hs hscore hpts hgoals")
    | _side(
        "away",
        "away visitor visitors visiting road guest vis visitorneutral",
        "ftag ag as ascore vscore apts vpts agoals",
    )
    | _side("winner", "winner winning winnertie", "wscore ptsw wpts")
    | _side("loser", "loser losing losertie", "lscore ptsl lpts")
    | {
        "date": "date gamedate matchdate datetime dateandtime dateplayed startdate scheduledate dateutc",
        "weekday": "day weekday dayofweek gameday",
        "time": "time start starttime gametime kickoff ko tipoff firstpitch",
        "season": "season seasonyear schoolyear",
        "year": "year calendaryear",
        "month": "month",
        "score": "score scores final finalscore ft fulltime pts points goals runs sets score1 score2 pts1 pts2",
        "tally": "r total tot",
        "result": "result results wl wlt wld winloss outcome res",
        "site": "site location loc ha han homeaway homeoraway homeawayneutral venue where wloc @ at",
        "host": "ishome athome homegame",
        "neutral": "neutral neutralsite isneutral neutralcourt neutralfield neutralvenue",
        "overtimes": "overtimes overtime ot ots numot extrainnings extratime",
        "innings": "innings inn",
        "stage": "stage",
        "type": "type gametype seasontype",
        "postseason": "postseason playoff playoffs",
        "game": "game gamenumber gameno gamenum doubleheader dh",
        "status": "status gamestatus",
        "forfeit": "forfeit",
        "forfeited_by": "forfeitedby",
        "shootout_winner": "shootoutwinner",
        "best_of": "bestof",
        "really_played": "reallyplayed",
        "in_standings": "instandings",
        "notes": "notes note comment comments remarks",
        "ignored": "week wk round roundnumber matchnumber matchday id gameid matchid no rk g attendance att",
    }
) | {"tm": "team", "wteam": "winner", "lteam": "loser"}

TEAM_COLUMNS = meanings(
    {
        "team": "team teamname name",
        "school": "school schoolname",
        "season": "season year seasonyear schoolyear",
        "conference": "conference conf conferencename",
        "division": "division div class classification divisionname",
        "rated": "rated israted member",
        "starting_rating": "startingrating startrating initialrating",
        "known_as": "knownas",
    }
)
SITES = meanings({"home": "h home vs v host", "away": "a away @ at road visitor", "neutral": "n neutral neutralsite"})
OUTCOMES = meanings({"win": "w win won", "loss": "l loss lost lose", "tie": "t tie tied d draw"})
STAGES = meanings(
    {
        "regular": "regular regularseason reg league nonleague conference conf nonconference nonconf tournament",
        "postseason": "postseason post playoff playoffs ctourn ncaa nit cbi cit wc wildcard sb bowl sectional regional",
        "exhibition": "exhibition exh scrimmage friendly preseason pre jamboree",
    }
)
STATUSES = meanings(
    {
        "scheduled": "scheduled sch upcoming unplayed notplayed notstarted tba tbd v vs preview",
        "final": "final played complete completed finished ft fulltime f",
        "postponed": "postponed ppd pp rainout rainedout",
        "cancelled": "cancelled canceled canc ccd nocontest abandoned aa",
        "forfeit": "forfeit forfeited ff fft forf",
    }
)
NO_OPPONENT = {"tba", "tbd", "tbc", "bye", "byeweek", "open", "opendate", "off", "tobeannounced", "tobedetermined"}
SUMS = {"total", "totals", "grandtotal", "sum", "average", "averages"}
