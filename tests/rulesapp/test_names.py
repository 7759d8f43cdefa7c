import pytest

from rulesapp.text.names import fold_name, list_in_words, nearest_name, tidy_line, without_controls


@pytest.mark.parametrize("typed", ["savoir faire", " SAVOIR–FAIRE ", "Savoir-Fairé*"])
def test_case_spacing_accents_and_light_punctuation_do_not_count(typed):
    assert fold_name(typed) == fold_name("Savoir-Faire")


def test_other_scripts_are_kept_apart():
    assert fold_name("二胡") != fold_name("琵琶")


def test_tidy_makes_one_line():
    assert tidy_line(" A dock\n\tclerk ") == "A dock clerk"


def test_the_nearest_name_is_suggested_only_if_it_is_near():
    assert nearest_name("stelth", ["Staff", "Stealth"]) == "Stealth"
    assert nearest_name("xyz", ["Staff", "Stealth"]) is None


def test_names_are_listed_as_in_a_sentence():
    assert [list_in_words("ABC"[:n], "or") for n in (1, 2, 3)] == ["A", "A or B", "A, B or C"]


def test_words_bullets_and_soft_breaks_become_plain_ones():
    pasted = "Debts:\r\n\uf0b7\tone\x0btwo\x0cthree\x85four\u2028five\rsix"
    assert without_controls(pasted) == "Debts:\r\n•\tone\ntwo\nthree\nfour\nfive\nsix"
