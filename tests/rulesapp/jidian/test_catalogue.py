"""The built-in catalogue, checked against the rulebook's numbers and our rulings on them."""

from collections import Counter, defaultdict

import pytest

from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.text.names import fold_name

KINDS = {"skills": 159, "boons": 31, "hitches": 55, "talents": 13, "spheres": 16}

# The CP at each level, and the entries that have those levels.
BOON_PRICES = {
    (1,): "absolute-direction ambidexterity attractive clerical-investment double-jointed voice",
    (2,): """3d-spatial-sense ally comfortable common-sense contacts handsome-beautiful
        hard-to-kill high-pain-threshold""",
    (3,): "combat-reflexes very-handsome-very-beautiful",
    (4,): "cultural-adaptability wealthy",
    (5,): "big-hero",
    (6,): "very-wealthy",
    (10,): "big-damn-hero",
    (1, 2): "legal-enforcement-powers military-rank",
    (1, 3): "alternate-identity",
    (2, 5): "toughness",
    (1, 2, 3): "alertness charisma reputation",
    (1, 2, 3, 4, 5): "followers influence",
    (1, 2, 3, 4, 5, 6): "claim-to-hospitality",
}
HITCH_PRICES = {
    (1,): """acceleration-weakness alcoholism-recovered allergies-mild
        blacklisted-from-the-companions-guild callous gluttony migraines nightmares only-one-tongue
        overconfidence stubbornness truthfulness unattractive""",
    (2,): """alcoholism bad-sight bloodlust clueless code-of-honor compulsive-behavior cowardice
        curious dependent duty dyslexia enemy gregarious honesty impulsive innumerate insomnia
        megalomania no-sense-of-humor struggling ugly vow""",
    (3,): """absent-minded allergies-severe amnesia charitable combat-paralysis fanaticism
        lecherousness one-eye poor programmed very-ugly""",
    (4,): "dead-broke monstrous",
    (1, 3): "delusions",
    (1, 2, 3): "bad-reputation flashbacks odious-personal-habit secret",
    (1, 2, 3, 4): "phobias sense-of-duty",
}


@pytest.fixture(scope="module")
def catalogue():
    return built_in()


@pytest.fixture(scope="module")
def traits(catalogue):
    return {**catalogue.boons, **catalogue.hitches}


def keys(text):
    return set(text.split())


def where(entries, test):
    return {key for key, entry in entries.items() if test(entry)}


def effects(trait, kind):
    return [effect for effect in trait.effects if effect.type == kind]


def written(refs):
    return {str(ref) for ref in refs}


@pytest.mark.parametrize(("kind", "count"), KINDS.items())
def test_counts(catalogue, kind, count):
    assert len(getattr(catalogue, kind)) == count


@pytest.mark.parametrize("kind", KINDS)
def test_no_name_or_alias_is_ambiguous(catalogue, kind):
    entries = getattr(catalogue, kind).values()
    names = Counter(fold_name(name) for entry in entries for name in (entry.name, *entry.aliases))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize(
    ("kind", "key", "alias"),
    [
        ("skills", "armoury", "Armory"),
        ("skills", "brawl", "Brawling"),
        ("skills", "electronic-operations", "Electronics Operation"),
        ("skills", "electronics", "Electronic Repair"),
        ("skills", "electronics", "Electronics Repair"),
        ("skills", "fencing", "Melee (Fencing)"),
        ("skills", "pharmacology", "Pharmacy"),
        ("skills", "savoir-faire", "Savior-Faire"),
        ("boons", "cultural-adaptability", "Cultural Adaptabilty"),
        ("hitches", "dependent", "Dependant"),
        ("hitches", "monstrous", "Monsterous"),
        ("hitches", "stubbornness", "Stubborness"),
        ("spheres", "bureaucracy", "Bureacracy"),
    ],
)
def test_the_books_spellings_are_aliases(catalogue, kind, key, alias):
    assert alias in getattr(catalogue, kind)[key].aliases


def test_skills_by_attribute(catalogue):
    from_book = [skill for skill in catalogue.skills.values() if not skill.ours]
    assert Counter(skill.attributes for skill in from_book) == {
        ("Agility",): 51,
        ("Might",): 1,
        ("Resolve",): 5,
        ("Resolve", "Smarts"): 1,
        ("Smarts",): 95,
        ("Vigor",): 4,
    }
    assert catalogue.skills["performance"].attributes == ("Resolve", "Smarts")


def test_only_farming_and_riding_are_ours(catalogue):
    ours = {key: skill.attributes for key, skill in catalogue.skills.items() if skill.ours}
    assert ours == {"farming": ("Smarts",), "riding": ("Agility",)}


def test_trained_only_skills(catalogue):
    assert where(catalogue.skills, lambda skill: skill.trained_only) == keys(
        "boxing brawl cryptography detect-lies dodge fast-draw judo karate meditation"
    )


def test_skills_with_specialties(catalogue):
    assert where(catalogue.skills, lambda skill: skill.specialty == "required") == keys(
        """animal-handling area-knowledge armoury artist beam-weapons biology connoisseur crewman
        driving electronic-operations electronics engineer environment-suit fast-draw games geology
        gunner guns hobby-skill languages mechanic meteorology musical-instrument navigation
        piloting professional-skill savoir-faire speed-load sports survival thrown-weapon"""
    )
    assert where(catalogue.skills, lambda skill: skill.specialty == "optional") == keys(
        "history merchant philosophy theology"
    )
    assert where(catalogue.skills, lambda skill: skill.unrelated_specialties) == keys(
        "area-knowledge games hobby-skill languages professional-skill sports"
    )


@pytest.mark.parametrize(
    ("key", "typed", "listed"),
    [
        ("electronics", "comm", "Communications"),
        ("guns", "Rifles", "Rifle"),
        ("languages", "Mandarin", "Chinese"),
        ("piloting", "Ligher than Air", "Lighter than Air"),
        ("thrown-weapon", "Dan", "Dart"),
    ],
)
def test_specialty_spellings(catalogue, key, typed, listed):
    assert catalogue.skills[key].spelled(typed) == listed


def test_specialty_aliases_lead_to_listed_specialties(catalogue):
    for skill in catalogue.skills.values():
        assert set(skill.specialty_aliases.values()) <= set(skill.specialties), skill.key


def test_social_skills(catalogue):
    assert where(catalogue.skills, lambda skill: "social" in skill.tags) == keys(
        """acting carousing diplomacy fast-talk interrogation intimidation leadership merchant
        panhandling performance politics savoir-faire sex-appeal streetwise"""
    )


def test_prerequisites(catalogue):
    assert {key: skill.requires for key, skill in catalogue.skills.items() if skill.requires} == {
        "computer-hacking": ("computer-operations",),
        "computer-programming": ("computer-operations",),
    }
    (rank,) = effects(catalogue.boons["alternate-identity"], "requires")
    assert set(rank.boons) == {"military-rank", "legal-enforcement-powers"}
    assert rank.at_levels == (1,)


def test_defending_skills(catalogue):
    assert {
        key: (skill.defends.defense, skill.defends.share)
        for key, skill in catalogue.skills.items()
        if skill.defends
    } == {
        "acrobatics": ("dodge", "half"),
        "brawl": ("parry", "none"),
        "broadsword": ("parry", "full"),
        "dodge": ("dodge", "half"),
        "fencing": ("parry", "full"),
        "judo": ("close_combat", "full"),
        "staff": ("parry", "half"),
    }


def test_free_languages(catalogue):
    free = catalogue.skills["languages"].free
    assert (free.specialties, free.attribute) == (("English", "Chinese"), "Smarts")
    assert catalogue.hitches["only-one-tongue"].detail.choices == free.specialties


@pytest.mark.parametrize(("kind", "prices"), [("boons", BOON_PRICES), ("hitches", HITCH_PRICES)])
def test_prices(catalogue, kind, prices):
    entries = getattr(catalogue, kind)
    assert {key: tuple(level.cp for level in entry.levels) for key, entry in entries.items()} == {
        key: levels for levels, names in prices.items() for key in keys(names)
    }


def test_claim_to_hospitality_is_priced_by_wealth_and_size(catalogue):
    questions = catalogue.boons["claim-to-hospitality"].price_questions
    assert [list(dict(question.answers).values()) for question in questions] == [
        [-1, 0, 1, 2, 3],
        [1, 2, 3],
    ]


def test_families(traits):
    families = defaultdict(set)
    for key, trait in traits.items():
        if trait.family:
            families[trait.family].add(key)
    assert families == {
        "alcoholism": keys("alcoholism alcoholism-recovered"),
        "appearance": keys(
            """attractive handsome-beautiful very-handsome-very-beautiful
            unattractive ugly very-ugly monstrous"""
        ),
        "direction": keys("3d-spatial-sense absolute-direction"),
        "ego": keys("megalomania overconfidence"),
        "hero": keys("big-hero big-damn-hero"),
        "wealth": keys("comfortable wealthy very-wealthy struggling poor dead-broke"),
    }


def test_repeats_and_details(traits):
    repeatable = keys(
        """ally alternate-identity claim-to-hospitality contacts influence reputation
        allergies-mild allergies-severe bad-reputation compulsive-behavior delusions dependent
        enemy odious-personal-habit phobias secret sense-of-duty vow"""
    )
    once = keys("bad-sight code-of-honor duty fanaticism flashbacks megalomania only-one-tongue")
    assert where(traits, lambda trait: trait.repeatable) == repeatable
    assert where(traits, lambda trait: trait.detail) == repeatable | once


def test_what_staff_approve_and_price(catalogue, traits):
    approved = keys("ally contacts followers") | set(catalogue.hitches)
    assert where(traits, lambda trait: trait.needs_approval) == approved
    assert where(catalogue.spheres, lambda sphere: sphere.needs_approval) == {"lower-decks"}
    assert where(traits, lambda trait: trait.staff_priced) == keys(
        "bad-reputation odious-personal-habit phobias secret sense-of-duty"
    )


def test_wealth(traits):
    assert {
        key: (effect.starting, effect.monthly)
        for key, trait in traits.items()
        for effect in effects(trait, "wealth")
    } == {
        "very-wealthy": (11250, 1125),
        "wealthy": (3750, 375),
        "comfortable": (1500, 150),
        "struggling": (350, 35),
        "poor": (150, 15),
        "dead-broke": (0, 0),
    }


def test_stat_bonuses_at_the_top_level(traits):
    assert {
        (key, effect.stat): effect.amount_at(len(trait.levels))
        for key, trait in traits.items()
        for effect in effects(trait, "stat_bonus")
    } == {
        ("big-damn-hero", "hero_points"): 4,
        ("big-hero", "hero_points"): 2,
        ("combat-reflexes", "defenses"): 1,
        ("combat-reflexes", "initiative"): 1,
        ("toughness", "soak"): 2,
    }


def test_skill_bonuses(traits):
    assert {
        key: (effect.amount, written(effect.skills), written(effect.excepting))
        for key, trait in traits.items()
        for effect in effects(trait, "skill_bonus")
    } == {
        "3d-spatial-sense": (1, keys("navigation piloting"), set()),
        "absolute-direction": (1, keys("navigation"), {"navigation: Space"}),
        "double-jointed": (1, keys("climbing erotic-art escape"), set()),
        "voice": (1, keys("diplomacy fast-talk performance politics sex-appeal singing"), set()),
    }


def test_forbidden_skills(traits):
    assert {
        key: written(effect.skills)
        for key, trait in traits.items()
        for effect in effects(trait, "forbids")
    } == {
        "acceleration-weakness": keys("piloting"),
        "clueless": keys("savoir-faire"),
        "innumerate": keys(
            """accounting astronomy computer-programming cryptography economics engineer finance
            mathematics physics"""
        ),
    }


def test_amnesia_hides_five_cp(catalogue):
    (secret,) = effects(catalogue.hitches["amnesia"], "secret_hitches")
    assert secret.cp == 5


def test_modifier_amounts(traits):
    amounts = {
        key: {effect.amount for effect in effects(trait, "modifier")}
        for key, trait in traits.items()
    }
    assert {key: found for key, found in amounts.items() if found} == {
        "absent-minded": {-2},
        "acceleration-weakness": {-2},
        "alertness": {1},
        "allergies-mild": {-1},
        "allergies-severe": {-3},
        "attractive": {1},
        "bad-sight": {-1, -3},
        "callous": {-2, 1},
        "charisma": {1},
        "clueless": {2},
        "cultural-adaptability": {1},
        "double-jointed": {1},
        "gregarious": {-1, -2},
        "handsome-beautiful": {1, 2},
        "hard-to-kill": {1},
        "high-pain-threshold": {1, 2},
        "insomnia": {-1},
        "migraines": {-1},
        "monstrous": {-5, 3},
        "nightmares": {-1},
        "one-eye": {-1, -3},
        "reputation": {1},
        "ugly": {-2},
        "unattractive": {-1},
        "very-handsome-very-beautiful": {1, 3},
        "very-ugly": {-3},
    }


@pytest.mark.parametrize(
    "key", ["gregarious", "handsome-beautiful", "one-eye", "very-handsome-very-beautiful"]
)
def test_modifiers_that_replace_each_other_share_a_group(traits, key):
    (group,) = {effect.group for effect in effects(traits[key], "modifier")}
    assert group


def test_hitches_that_call_for_a_roll(catalogue):
    rolled = defaultdict(set)
    for key, hitch in catalogue.hitches.items():
        for check in effects(hitch, "check"):
            rolled[check.attribute].add(key)
    assert rolled == {
        "Resolve": keys(
            """absent-minded alcoholism alcoholism-recovered charitable combat-paralysis
            compulsive-behavior cowardice curious flashbacks gluttony honesty impulsive
            lecherousness overconfidence truthfulness"""
        ),
        "Vigor": keys("acceleration-weakness allergies-severe insomnia migraines nightmares"),
    }


@pytest.mark.parametrize(
    ("key", "bonus", "difficulty", "modifiers"),
    [
        ("absent-minded", 0, 5, []),
        ("alcoholism-recovered", 1, None, []),
        ("allergies-severe", 0, 5, []),
        ("cowardice", 0, None, [-3]),
        ("lecherousness", 0, None, [-2, -4]),
    ],
)
def test_checks_with_their_own_numbers(catalogue, key, bonus, difficulty, modifiers):
    (check,) = effects(catalogue.hitches[key], "check")
    assert (check.bonus, check.difficulty) == (bonus, difficulty)
    assert [modifier.amount for modifier in check.modifiers] == modifiers


def test_talent_groups_cp_fixed_skills_and_picks(catalogue):
    assert {
        key: (group.cp, len(group.skills), [pick.count for pick in group.picks])
        for key, group in catalogue.talents.items()
    } == {
        "artistic-talent": (2, 0, [4]),
        "business-acumen": (3, 6, []),
        "green-thumb": (3, 5, [1]),
        "gunslinger": (3, 6, []),
        "mathematical-ability": (4, 8, []),
        "mechanical-aptitude": (3, 0, [2, 4]),
        "musical-ability": (2, 2, [1, 1]),
        "natural-healer": (3, 5, [1]),
        "outdoorsman": (3, 5, [1]),
        "scrapper": (2, 4, []),
        "smooth-operator": (6, 10, [1]),
        "well-trained-companion": (7, 10, [1, 1, 2]),
        "zen-pilot": (5, 6, [1, 1, 2]),
    }


def test_only_two_talent_groups_have_open_picks(catalogue):
    assert where(catalogue.talents, lambda group: any(pick.open for pick in group.picks)) == keys(
        "artistic-talent green-thumb"
    )


def test_every_skill_reference_is_to_a_listed_skill_and_specialty(catalogue, traits):
    refs = []
    for group in catalogue.talents.values():
        refs += group.skills
        refs += [option for pick in group.picks for option in pick.options]
    for trait in traits.values():
        for effect in trait.effects:
            refs += [*getattr(effect, "skills", ()), *getattr(effect, "excepting", ())]
    for ref in refs:
        assert ref.specialty in ("", *catalogue.skills[ref.key].specialties), ref
