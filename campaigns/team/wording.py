"""What the staff log says of each route that writes. tests/test_access.py finds any left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Wording:
    words: str
    # A request that holds this "name" or "name=value" gets these words, and a line to itself.
    instead: Mapping[str, str] = field(default_factory=dict)
    # The character's own player must not learn that this happened.
    is_secret: bool = False
    # Any player does this to their own character, so there it is not staff's work.
    is_for_players: bool = False
    # It takes many taps, and one line stands for a run of them.
    repeats: bool = False
    # This field of the form names characters, and each gets a line.
    characters_in: str = ""

    def words_for(self, sent: Mapping[str, object]) -> str:
        held = {*sent, *(f"{name}={value}" for name, value in sent.items())}
        return next((words for key, words in self.instead.items() if key in held), self.words)


def _secret(words: str, **instead: str) -> Wording:
    return Wording(words, instead, is_secret=True)


def _as_players_do(words: str, *, repeats: bool = False) -> Wording:
    return Wording(words, is_for_players=True, repeats=repeats)


# A route with no wording is still recorded, with these.
UNLISTED = Wording("made a change")
UNLISTED_FOR_CHARACTER = _secret("made a change to {character}")

MADE_CLAIM_LINK = "made a claim link for {character}"
_IN_PLAY = _as_players_do("kept track of {character} in play", repeats=True)
_KIT = _as_players_do("changed the kit of {character}", repeats=True)
_DRAFT = Wording("worked on a downtime result for {character}", is_secret=True, repeats=True)
_SCENE = Wording("changed a scene", repeats=True)

# None marks what any member does for themselves, or a later step of something already recorded.
WORDINGS: dict[str, Wording | None] = {
    "campaigns:new_character": None,
    "campaigns:my_name": None,
    "campaigns:pay_or_fine": Wording("paid", {"action=fine": "fined"}),
    "campaigns:pause_income": Wording("paused income", {"resume": "started income again"}),
    "campaign_character:pay": _as_players_do("made a payment as {character}"),
    "campaign_character:hand_over": _as_players_do("handed over an item as {character}"),
    "campaign_character:reverse_mark": Wording("reversed a line in the purse of {character}"),
    "campaign_character:decide_kit_item": Wording(
        "commented on the kit of {character}",
        {
            "verdict=approve": "approved a weapon or armor of {character}",
            "verdict=decline": "declined a weapon or armor of {character}",
        },
    ),
    "campaigns:leave": Wording("left the campaign"),
    "campaigns:settings": Wording("changed the settings"),
    "campaigns:invitation": Wording("made a new invitation", {"revoke": "revoked the invitation"}),
    "campaigns:member": Wording(
        "changed the role of {player}",
        {
            "change=rename": "renamed {player}",
            "change=remove": "removed {player}",
            "change=hand-over": "handed the campaign over to {player}",
        },
    ),
    "campaigns:readmit": Wording("let {player} back in"),
    "campaigns:password_link": Wording(
        "made a password link for {player}", {"revoke": "revoked the password link for {player}"}
    ),
    "campaigns:new_npc": Wording("started {character}, who has no player"),
    "campaigns:award_xp": Wording("gave an award"),
    "campaigns:take_back": Wording("reversed an award"),
    "campaigns:export_roster": None,
    "campaigns:export_xp": None,
    "campaigns:refunds": None,
    "campaigns:pay_refunds": Wording("paid refunds"),
    "campaigns:house_rules": Wording("changed the house rules"),
    "campaigns:take_back_change": Wording("took back a change of rules"),
    "campaigns:homebrew_add": Wording("added homebrew"),
    "campaigns:homebrew_entry": Wording("changed an entry in the rules"),
    "campaigns:homebrew_standing": Wording("changed whether an entry is in the rules"),
    "campaigns:homebrew_approval": Wording("changed what needs approval"),
    "campaigns:rules_file": Wording("imported a rules file"),
    "campaigns:new_game": Wording("scheduled a game"),
    "campaigns:edit_game": Wording("changed a game"),
    "campaigns:cancel_game": Wording("put a game back on", {"cancelled=true": "cancelled a game"}),
    "campaigns:game_check_in": Wording(
        "undid the check-in of {character}",
        {"present=true": "checked in {character}"},
        characters_in="character",
    ),
    "campaigns:game_xp": Wording("gave a game's award"),
    "campaigns:game_upload": Wording("gave a game's award from a sign-in list"),
    "campaigns:use_selection": None,
    "campaigns:start_pack": Wording("made a game pack"),
    "campaigns:pack_again": Wording("made a game pack again"),
    "campaigns:pack_crib": None,
    "campaigns:game_crib": None,
    "campaigns:slips_pdf": None,
    "campaigns:game_answer": None,
    "campaigns:game_answer_for": Wording(
        "said that {character} is not coming",
        {"coming=true": "said that {character} is coming"},
        characters_in="character",
    ),
    "campaigns:calendar_link": None,
    "campaigns:new_rumour": Wording("sent a rumour", {"kind=announcement": "sent an announcement"}),
    "campaigns:take_back_rumour": Wording("took back a rumour or an announcement"),
    "campaigns:news_read": None,
    "campaigns:import": Wording("imported characters"),
    "campaigns:import_take_back": Wording("took back an import"),
    "campaigns:issue_slips": Wording("printed slips"),
    "campaigns:void_slip": Wording("voided a slip"),
    "campaigns:ready_mades": Wording("made ready-mades"),
    "campaigns:slip_player": Wording("said whom {character} is for"),
    "campaigns:open_downtime": Wording("opened a downtime"),
    "campaigns:downtime_deadline": Wording(
        "moved the downtime's deadline", {"close": "closed the downtime early"}
    ),
    "campaigns:release_downtime": Wording("released a downtime's results"),
    "campaign_character:new_action": _as_players_do("entered a downtime action for {character}"),
    "campaign_character:change_action": _as_players_do("changed a downtime action of {character}"),
    "campaign_character:withdraw_action": _as_players_do("withdrew an action of {character}"),
    "campaign_character:reply_to_result": _as_players_do("commented on a result of {character}"),
    "campaign_character:draft_result": _DRAFT,
    "campaign_character:confirm_result": _DRAFT,
    "campaign_character:roll_for_action": _DRAFT,
    "campaign_character:correct_result": Wording("corrected a downtime result of {character}"),
    "campaigns:new_scene": Wording("began a scene"),
    "campaigns:scene_rename": _SCENE,
    "campaigns:scene_add": _SCENE,
    "campaigns:scene_take_out": _SCENE,
    "campaigns:scene_end": Wording("ended a scene"),
    "campaigns:scene_refresh": Wording("refreshed Hero Points in a scene"),
    "campaigns:scenes_refresh": Wording("refreshed everyone's Hero Points"),
    "campaigns:table_day": Wording("moved the game day"),
    "campaigns:table_unseen": Wording(
        "rolled unseen for {character}", is_secret=True, characters_in="characters"
    ),
    "campaign_character:decide": Wording(
        "wrote to the player of {character}",
        {"verdict=approve": "approved {character}", "verdict=decline": "sent {character} back"},
    ),
    "campaign_character:decide_item": Wording(
        "commented on an item of {character}",
        {
            "verdict=approve": "approved an item of {character}",
            "verdict=decline": "declined an item of {character}",
        },
    ),
    "campaign_character:approve_all": Wording("approved the waiting items of {character}"),
    "campaign_character:reconsider": Wording("reopened a decision on {character}"),
    "campaign_character:set_aside": Wording("set aside a question about {character}"),
    "campaign_character:opening_pool": Wording("set the opening pool of {character}"),
    "campaign_character:waive": Wording("made an exception for {character}"),
    "campaign_character:end_waiver": Wording("ended an exception for {character}"),
    "campaign_character:grant_rebuild": Wording("granted {character} a rebuild"),
    "campaign_character:call_off_rebuild": Wording("called off the rebuild of {character}"),
    "campaign_character:claim_link": Wording(
        MADE_CLAIM_LINK, {"revoke": "revoked the claim link for {character}"}
    ),
    "campaign_character:take_back_claim": Wording("took {character} back from {player}"),
    "campaign_character:retired": Wording("returned {character} to play"),
    "campaigns:take_back_ending": Wording("took a character that has left off the memorial"),
    "campaign_character:take": _secret(
        "took {character} at the desk",
        let_go="let go of {character} at the desk",
        over_from="took over {character} at the desk",
    ),
    "campaign_character:add_note": _secret("wrote a note on {character}"),
    "campaigns:new_note": Wording("wrote a note"),
    "campaigns:edit_note": Wording("changed a note"),
    "campaigns:delete_note": Wording("deleted a note"),
    "campaign_character:note_notices": _secret("filed the notices about {character}"),
    "campaign_character:add_secret": _secret("gave {character} a secret"),
    "campaign_character:settle_secret": _secret(
        "dropped a secret of {character}", reveal="revealed a secret of {character}"
    ),
    "campaign_character:settle_unseen": _secret(
        "revealed an unseen roll of {character}", discard="discarded an unseen roll of {character}"
    ),
    "campaign_character:bring_in": None,
    "campaign_character:rule_news_read": None,
    "campaign_character:take_out": _as_players_do("took {character} out of the campaign"),
    "campaign_character:listing": _as_players_do("changed how the cast lists {character}"),
    "campaign_character:make_active": _as_players_do("chose to play {character}"),
    "campaign_character:retire": _as_players_do("recorded the end of {character}"),
    "campaign_character:inherit": None,
    "campaign_character:delete": None,
    "characters:builder": Wording(
        "made choices for {character}",
        {"mode=adjust": "granted or removed something on {character}"},
        is_for_players=True,
        repeats=True,
    ),
    "characters:reverse": Wording("reversed an entry of {character}"),
    "characters:mark_read": None,
    "characters:story": _as_players_do("wrote the story of {character}", repeats=True),
    "characters:finish": _as_players_do("finished {character}"),
    "characters:reopen": _as_players_do("reopened {character}"),
    "characters:copy": _as_players_do("copied {character}"),
    "characters:archive": _as_players_do("archived {character}"),
    "characters:bring_back": _as_players_do("brought {character} back from the archive"),
    "characters:comment": _as_players_do("commented on {character}"),
    "characters:undo": _as_players_do("undid a purchase of {character}"),
    "characters:withdraw": _as_players_do("withdrew a request of {character}"),
    "characters:set_portrait": _as_players_do("changed the portrait of {character}"),
    "characters:remove_portrait": _as_players_do("removed the portrait of {character}"),
    "characters:play_mark": _IN_PLAY,
    "characters:play_undo": _IN_PLAY,
    "characters:play_check": _IN_PLAY,
    "characters:play_add_item": _KIT,
    "characters:play_change_item": _KIT,
    "characters:play_remove_item": _KIT,
}
