"""Lists as people bring them: each is read right, or asked about."""

from datetime import date

import pytest

from campaigns.nights.signin.purpose import SignInList
from campaigns.nights.signin.tally import tally_list
from campaigns.tables.mapping import Mapping
from campaigns.tables.reading import read_tabs

BOTH = {"Ada Quill": 3, "Wen Tallow": 3}
ADA = {"Ada Quill": 3}
FIVE_AND_ONE = {"Ada Quill": 5, "Wen Tallow": 1}

PLAIN = {
    "Character,XP awarded/Ada Quill,5/Wen Tallow,1": FIVE_AND_ONE,
    "Character,Experience points/Ada Quill,5/Wen Tallow,1": FIVE_AND_ONE,
    "Character,Base XP,Bonus XP,Extra XP/Ada Quill,2,2,1/Wen Tallow,1,-,": FIVE_AND_ONE,
    "Character,XP,Bonus/Ada Quill,,2/Wen Tallow,1,": FIVE_AND_ONE,
    "Players' list//Who,Values/Character,XP/,-/Ada Quill,5/Wen Tallow,1/Total,6": FIVE_AND_ONE,
    "Players,/Character,XP/Ada Quill,5/Character,XP/Wen Tallow,1": FIVE_AND_ONE,
    "In,Player,Character,Code,Signature,Bonus/x,Sam Okoye,Ada Quill,2345,,2/,kit,Wen Tallow,K7Q2": {
        "Ada Quill": 5
    },
    "In,Character,Signature/,Ada Quill,S. O./,Wen Tallow,": ADA,
    "Character,Present?/Ada Quill,TRUE/Wen Tallow,FALSE/Nobody Known,no": ADA,
    "Character,Checked in,XP/Ada Quill,✔️,3/Wen Tallow,,3": ADA,
    "Character,Time in/Ada Quill,6:40 pm/Wen Tallow,": ADA,
    "Character,Check-in time/Ada Quill,2026-03-07 18:40/Wen Tallow,": ADA,
    "Character,Absent/Ada Quill,/Wen Tallow,x": ADA,
    "Character,No show/Ada Quill,no/Wen Tallow,yes": ADA,
    "Character,Status/Ada Quill,Checked In/Wen Tallow,Cancelled": ADA,
    "Character,Status,Fee/,,(EUR)/Ada Quill,Present,5/Total,1 of 1,5": ADA,
    "Created at,Character/2026-03-07 18:00,Ada Quill/2026-02-07 18:00,Wen Tallow": ADA,
    "Character,7 Feb,7 Mar/Ada Quill,,x/Wen Tallow,x,": ADA,
    "Character,Game/Ada Quill,Lights out/Wen Tallow,Cargo": ADA,
    "Timestamp,Character/2026-03-08 01:30,Ada Quill/2026-03-07 01:30,Wen Tallow/": BOTH,
    "Timestamp,Character/2026-03-08T07:59Z,Ada Quill/2026-03-07T07:59Z,Wen Tallow": ADA,
    "Date,Character/07-03-2026,Ada Quill/07-02-2026,Wen Tallow/28-02-2026,Stranger": ADA,
    "Date,Character/03-07-2026,Ada Quill/02-07-2026,Wen Tallow": ADA,
    "Timestamp,Game date,Character/2026-03-09 12:00,2026-03-07,Ada Quill": ADA,
    "Order #,Order date,First Name,Last Name,Ticket Type/1001,2026-01-05,Sam,Okoye,Player": ADA,
    "Vorname,Nachname/Sam,Okoye": ADA,
    'Attendee/"Okoye, Sam"': ADA,
    "Your full name,Who are you tonight?,Ship name/Sam O.,Ada Quill,Kestrel": ADA,
    "Ada Quill/Wen Tallow": BOTH,
    "Name/Ada Quill/kit": BOTH,
    "#,Personnage,Paid,Phone,Notes/1,Ada Quill,yes,5551234,late/2,Wen Tallow,no,5554321,": BOTH,
    "Character,Checked in by/Ada Quill,kit/Wen Tallow,kit": BOTH,
}

IN_DOUBT = {
    "Character,Points/Ada Quill,5": "Column “Points”: It holds numbers",
    "Ada Quill,5/Wen Tallow,1": "Column B: It holds numbers",
    "Character,Total XP/Ada Quill,25": "Column “Total XP”",
    "Character,XP earned/Ada Quill,25": "Column “XP earned”",
    "Character,XP,Bonus/Ada Quill,5,2": "Is the bonus in column “Bonus” already part of it?",
    "Character,XP,xp/Ada Quill,1,2": "Only one can be",
    "Character,Character/Ada Quill,Wen Tallow": "Another column holds such names",
    "Character,Status/Ada Quill,Checked In/Wen Tallow,Attending": "“Attending” could mean",
    "Character,RSVP/Ada Quill,yes/Wen Tallow,no": "“yes” could mean",
    "Character,In/Ada Quill,✓/Wen Tallow,x": "“x” could mean",
    "Character,Present/Ada Quill,/Wen Tallow,no": "An empty cell could mean",
    "Character,In/Ada Quill,/Wen Tallow,": "Nobody is marked",
    "Character,Anwesend/Ada Quill,x/Wen Tallow,": "Does it say who came?",
    "Character,Anwesend/Ada Quill,ja/Wen Tallow,nein": "Does it say who came?",
    "Character,Notes/Ada Quill,/Wen Tallow,no show": "Does it say who came?",
    "Character,Notes/Ada Quill,/Wen Tallow,absent this week": "Does it say who came?",
    "Character,In,Status/Ada Quill,x,Cancelled": "and column “Status” that they did not",
    "Character,In,Bonus/Ada Quill,x,/Wen Tallow,,2": "but have a bonus",
    "Character,Notes/Ada Quill,+2 for cleaning up": "bear on the award?",
    "Character,Sign-up date/Ada Quill,2026-03-07/Wen Tallow,2026-03-01": "which game each row",
    "Character,Session/Ada Quill,11/Wen Tallow,12": "may tell games apart",
    "Character,7 Jan,7 Feb/Ada Quill,x,x": "no column is about 2026-03-07",
    "Date,Character/2026-02-07,Ada Quill": "No row is dated 2026-03-07",
    "Date,Character/07-03-2026,Ada Quill/03-07-2026,Wen Tallow": "the day or the month?",
    "Date,Character/2026-03-07,Ada Quill/03-07-2026,Wen Tallow": "In “03-07-2026”, which comes",
    "Date,Character/2026-03-07,Ada Quill/,Wen Tallow": "There is no date",
    "Character,Player/Ada Quill,Zed Stranger": "is not played by “Zed Stranger”",
    "Wen Talow/Ada Quill": "The nearest is Wen Tallow",
    "Name/Wen Talow": "The nearest is Wen Tallow",
    "Character,XP/Ada Quill,#NO VALUE!": "A formula was saved without its result",
    "Character,In,XP": "no names under",
    "Snacks/Crisps": "No column holds the names",
}


@pytest.fixture
def outcome(campaign, ada, wen):
    """XP by name, or all that is said against the list. A slash stands for a line's end."""
    campaign.ruleset.time_zone = "America/Los_Angeles"
    campaign.members.filter(user=ada.owner).update(name="Sam Okoye")
    campaign.games.create(day=date(2026, 2, 7), title="Cargo")
    # A cancelled game has no claim on the small hours that follow it.
    campaign.games.create(day=date(2026, 3, 6), cancelled=True)
    purpose = SignInList(campaign.games.create(day=date(2026, 3, 7), title="Lights out"))

    def outcome(text):
        tabs = read_tabs(text.replace("/", "\n").encode(), purpose.recognises)
        mapping = Mapping(purpose, tabs, 0, {})
        found = tally_list(purpose, mapping)
        if found.is_settled:
            return {each.character.name: each.xp for each in found.readings}
        doubts = [doubt for each in found.doubtful for doubt in each.doubts]
        return " ".join([found.fault, *mapping.problems, *doubts])

    return outcome


def test_a_plain_list_is_read(outcome):
    assert {text: outcome(text) for text in PLAIN} == PLAIN


def test_what_may_bear_on_the_award_is_asked_about(outcome):
    said = {text: outcome(text) for text in IN_DOUBT}
    assert {text: said[text] for text in said if IN_DOUBT[text] not in said[text]} == {}


def test_a_date_that_could_be_either_of_two_games_is_asked_about(campaign, outcome, ada):
    campaign.games.create(day=date(2026, 7, 3))
    purpose = SignInList(campaign.games.get(day=date(2026, 3, 7)))
    tabs = read_tabs(b"Date,Character\n7/3/2026,Ada Quill", purpose.recognises)
    [problem] = Mapping(purpose, tabs, 0, {}).problems
    assert "the day or the month?" in problem
