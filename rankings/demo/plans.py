"""What the demo holds. Every name is invented."""

from dataclasses import dataclass

ASSOCIATION = "Northwoods High School Association"

SCHOOLS = {
    "Big Rivers": "Alder Falls, Brenner, Copper Bend, Dunmore East, Fort Lindon, Harlan Park, Kessler, Marlow West",
    "Lakeshore": "Bay Corners, Crane Harbor, Gull Point, Lake Arden, North Selby, Port Ansel, Sable Beach, Tern Island",
    "Prairie Eight": "Amberly, Clover Ridge, Dell Prairie, Eastwick, Larkfield, Millhaven, St. Odile, Wheatley Grove",
    "Iron Range": "Birchard, Flint Hollow, Granite Gap, Kettle Creek, Norvale, Orem Mills, Slate Hill, Tamarack",
    "Coulee": "Ashgrove, Bluff Junction, Elkhart Run, Fenner, Hazel Coulee, Otter Fork, Rowan Springs, Thistledown",
    "Northern Lights": "Balsam Rock, Cold Water, Heron-Voss, Loon Rapids, Moss River, Pinehaven, Spruce Bay, Yarrow",
}
COLLEGES = {
    "Great Basin": "Aldermoor, Carrow State, Dunhaven, East Marlin, Fallon Tech, Granby A&M, Halloran, Ives Valley",
    "Tidewater": "Bellhaven Bay, Cape Orrin, Kingsmere, Lorne State, Merrow, Port Calder, St. Aldric, Wexley",
    "Heartland Eight": "Brandt State, Central Osler, Emberton, Harmon Tech, North Tolland, Prescott, Quill, Vesper",
    "Highland": "Ansley Peak, Corvane, Drummond State, Glenarden, Mt. Sorrel, Redfern, Stonewick, West Averill",
    "Pioneer Trail": "Ashby Plains, Calloway State, Farrow, Juniper Tech, Larkin, New Corwin, Sutter Ridge, Tolliver",
    "Lakes": "Birchmont, Edgemere, Huxley State, Lake Verity, Northam, Oakhollow, Sorren, Winslade",
}
OUTSIDERS = ("Border Academy", "Crossing Christian", "Riverside Prep", "Stateline")


@dataclass(frozen=True)
class Plan:
    slug: str
    name: str
    sport: str
    rounds: int  # every team plays once a round
    days_apart: int
    high_school: bool = True

    @property
    def conferences(self) -> dict[str, list[str]]:
        return {name: teams.split(", ") for name, teams in (SCHOOLS if self.high_school else COLLEGES).items()}


PLANS = (
    Plan("demo-college", "College Basketball", "basketball", 26, 4, high_school=False),
    Plan("demo-basketball", "High School Basketball", "basketball", 21, 4),
    Plan("demo-football", "High School Football", "football", 11, 7),
    Plan("demo-soccer", "High School Soccer", "soccer", 15, 4),
    Plan("demo-baseball", "High School Baseball", "baseball", 20, 3),
    Plan("demo-softball", "High School Softball", "softball", 20, 3),
    Plan("demo-volleyball", "High School Volleyball", "volleyball", 20, 3),
)
