"""From a trait as someone wrote it to an entry of the catalogue, with its detail and its number."""

import re
from dataclasses import replace
from functools import partial

from campaigns.importing.limits import LETTERS_OF_AN_ITEM
from campaigns.importing.text import labels, lists
from campaigns.importing.text.drafts import Draft, Mention
from campaigns.importing.text.labels import Field
from campaigns.importing.text.levels import (
    LEVEL,
    Level,
    Unit,
    is_no,
    is_yes,
    parse_level,
    plain_cell,
    take_first_level,
    take_last_level,
)
from campaigns.importing.text.phrases import (
    MARKED_NOT_HELD,
    STAFF_ASIDE,
    Context,
    name_and_rest,
    unwrapped,
    with_detail_and_level,
    with_number_in_detail,
    without_marks,
)
from campaigns.importing.text.questions import AS_NOTE, KEEP_AS_NOTE, Question, Questions
from campaigns.importing.text.vocabulary import (
    ATTRIBUTE,
    SKILL,
    VERY_ALIKE,
    Takes,
    Term,
    Vocabulary,
)
from campaigns.tables.cells import shortened
from characters import limits
from rulesapp.text.names import fold_name, list_in_words

NEW = "new:"
AS_WRITTEN = "as-written"
LEVEL_BEFORE_NAME = re.compile(rf"({LEVEL})\s+(?=[^\W\d_])", re.VERBOSE | re.IGNORECASE)
SET_OFF = re.compile(r"\s*[-:：(\[“–—/,=]")
TWO_NUMBERS = re.compile(
    r"(?<![\w.,])(?P<first>\d{1,3}%?)(?: ?[/(\[=] ?| )(?:total )?(?P<last>\d{1,3}%?)[)\]]?$"
)
ONLY_FIGURES = re.compile(r"[\W\d]+")
BETWEEN_DETAILS = re.compile(r" ?[/&+] ?| and ")
ASIDE = re.compile(r" ?[(\[](\w[\w,/ ]{0,30})[)\]]")
SEMICOLON = re.compile(";")
NOTHING_SPECIAL = {"average", "normal", "standard"}


class MentionReader:
    def __init__(self, vocabulary: Vocabulary, questions: Questions) -> None:
        self.vocabulary, self.questions = vocabulary, questions
        self._terms = {term.id: term for term in vocabulary.all_terms()}
        # By folded name: an unknown trait's name, how staff want it added, and each use of it.
        self.to_add: dict[str, tuple[str, str, list[Mention]]] = {}

    def read_list(self, draft: Draft, cell: str, context: Context) -> None:
        for line in plain_cell(cell).split("\n"):
            label, is_pair, value = line.partition(lists.PAIR)
            if is_pair:
                self.read_pair(draft, label, value, context)
            elif not self._read_bare_attributes(draft, line, context):
                for item in lists.split_items(line, self.vocabulary):
                    context = self._read_list_item(draft, item, context)

    def read_pair(self, draft: Draft, label: str, value: str, context: Context) -> None:
        """Read a trait's name and the cell that goes with it. An empty cell means it isn't held."""
        label = label.removesuffix("?")
        value = self._with_one_number(draft, label, plain_cell(value))
        level = parse_level(value)
        if is_no(value) or (level and not level.number and not self._is_attribute(label)):
            return
        written = label if is_yes(value) else f"{label}: {' '.join(value.split())}"
        mention = self._named(draft, label, written, context)
        if mention is None:
            return
        if level and not self.vocabulary.terms_with_detail(mention.detail, mention.term):
            mention = with_number_in_detail(mention, label)
        if level or is_yes(value):
            self._add(draft, replace(mention, level=level or mention.level), context)
        elif mention.term.takes != Takes.NOTHING and not mention.detail:
            self._read_details(draft, mention, value, context)
        else:
            self._read_odd_value(draft, mention, value, context)

    def _read_list_item(self, draft: Draft, item: str, context: Context) -> Context:
        """Return the context for the next item, since a list can have headings of its own."""
        heading, colon, rest = item.partition(":")
        field = labels.field_of(heading) if colon else None
        if field in labels.LISTS and not self.vocabulary.terms_named(heading):
            context, item = context.under(field), rest.strip()
        if is_no(item) or fold_name(item) in NOTHING_SPECIAL:
            return context
        if (two := TWO_NUMBERS.search(item)) and self._has_room_for_two(item[: two.start()]):
            name = item[: two.start()]
            item = f"{name} {self._with_one_number(draft, name, two[0])}"
        mention = self._named(draft, item, item, context)
        if mention:
            self._add(draft, mention, context)
        has_details = mention and mention.term.takes in (Takes.SPECIALTY, Takes.CHOICE)
        return replace(context, parent=mention.term if mention and has_details else None)

    def _has_room_for_two(self, name: str) -> bool:
        """In "Area Knowledge: Deck 3 2", the first number is part of the specialty."""
        if self.vocabulary.terms_with_detail(name):
            return True
        term = self.vocabulary.trait_named(name)
        is_closed = name.rstrip().endswith(")") or bool(
            term and self.vocabulary.has_listed_details(term)
        )
        return bool(
            term and term.kind in (ATTRIBUTE, SKILL) and (is_closed or term.takes == Takes.NOTHING)
        )

    def _with_one_number(self, draft: Draft, name: str, value: str) -> str:
        """Sheets often give a skill's level and its total."""
        two = TWO_NUMBERS.fullmatch(value)
        if not two or two["first"] == two["last"]:
            return value
        answer = self.questions.ask(
            "two numbers",
            lambda: Question(
                f"Which number is the level, as in “{name.strip()} {value.strip()}”?",
                {"first": "The first", "last": "The last"},
            ),
            whose=draft.name,
        )
        return two[answer or "first"]

    def _read_bare_attributes(self, draft: Draft, line: str, context: Context) -> bool:
        """Read "2/4/3/2/3", and say whether the line was of that sort."""
        numbers, terms = re.split(r"[\s/,;|-]+", line), self.vocabulary.attributes
        if context.kind != ATTRIBUTE or len(numbers) != len(terms):
            return False
        if not all(map(parse_level, numbers)):
            return False
        self.questions.ask(
            "order of attributes",
            lambda: Question(
                f"“{line}” doesn't name its attributes. If their order is another, name them in "
                "the file.",
                {"book": f"They are {list_in_words(terms)}"},
            ),
        )
        for term, number in zip(terms.values(), numbers, strict=True):
            draft.mentions.append(Mention(term, f"{term} {number}", level=parse_level(number)))
        return True

    def _read_details(self, draft: Draft, bare: Mention, cell: str, context: Context) -> None:
        """Read a cell such as "Pistol 3, Rifle 2" under "Guns"."""
        separator = SEMICOLON if bare.term.takes == Takes.WORDS else lists.SEPARATOR
        is_talent = bare.term.kind == Field.TALENTS
        for line in [cell.replace("\n", ", ")] if is_talent else cell.split("\n"):
            for part in [line] if is_talent else lists.split_outside_brackets(line, separator):
                terms, rest = self.vocabulary.leading_terms(part)
                rest = rest if bare.term in terms and not rest[1:2].islower() else f": {part}"
                rest, marks = without_marks(rest, context)
                one = replace(
                    bare,
                    written=f"{bare.term.name}{rest}",
                    secret=bare.secret or marks.secret,
                    native=bare.native or marks.native,
                )
                self._add(draft, with_detail_and_level(one, rest), context)

    def _read_odd_value(self, draft: Draft, mention: Mention, value: str, context: Context) -> None:
        """Read a cell such as "3 (trauma)" or "Officer", or else ask what it means."""
        rest, marks = without_marks(f" {value}", context)
        mention = replace(mention, secret=mention.secret or marks.secret, native=marks.native)
        read = with_detail_and_level(replace(mention, detail=""), rest)
        is_clear = not re.search(r"[\d?#]", read.detail)
        has_levels = mention.term.kind in (ATTRIBUTE, SKILL)
        begins_with_a_level = take_first_level(rest)[0] is not None
        if is_clear and (begins_with_a_level or not has_levels or not read.detail):
            if mention.detail and read.detail:
                draft.add_note(mention.written, secret=mention.secret)
            self._add(draft, replace(read, detail=mention.detail or read.detail), context)
        else:
            self._ask_for_level(draft, mention, context)

    def _ask_for_level(self, draft: Draft, mention: Mention, context: Context) -> None:
        if level := draft.ask_for_level(mention, "can't be read as a level.", self.questions):
            self._add(draft, replace(mention, level=Level(level, Unit.LEVELS)), context)

    def _named(self, draft: Draft, text: str, written: str, context: Context) -> Mention | None:
        """Return None for a trait that is still in doubt, or that has become a note."""
        if len(text) > LETTERS_OF_AN_ITEM:
            draft.add_note(written, secret=context.secret)
            draft.remarks.append(f"“{shortened(text)}” is too long for a trait, so it is a note.")
            return None
        text, context = without_marks(text, context)
        if "“" not in written and any(map(MARKED_NOT_HELD.search, (text, written))):
            draft.add_note(written, secret=context.secret)
            draft.remarks.append(f"“{shortened(written)}” isn't held, so it is a note.")
            return None
        terms, rest = self._terms_and_rest(text, context)
        if not terms and (before := LEVEL_BEFORE_NAME.match(text)):
            text = f"{text[before.end() :]} ({before[1]})"
            terms, rest = self._terms_and_rest(text, context)
        if secret := self._secret_hitch_within(draft, terms, rest, written):
            return self._named(draft, secret, written, replace(context, secret=True))
        name, after_name = name_and_rest(text)
        term = terms[0] if len(terms) == 1 else None
        answer = "" if term else self._ask_about_name(draft, name, terms, context)
        if answer == AS_WRITTEN and context.parent:
            term, rest = replace(context.parent, detail=""), f": {text}"
        elif answer in self._terms:
            term, rest = self._terms[answer], rest if terms else after_name
        elif answer == AS_NOTE:
            draft.add_note(written, secret=context.secret)
        elif answer.startswith(NEW):
            unknown = Mention(Term("", "", name, Takes.SPECIALTY), written)
            *_, uses = self.to_add.setdefault(fold_name(name), (name, answer.removeprefix(NEW), []))
            uses.append(with_detail_and_level(unknown, after_name + written[len(text) :]))
        if term is None:
            return None
        level = Level(term.level, Unit.LEVELS) if term.level else None
        mention = Mention(term, written, term.detail, level, context.secret, context.native)
        return with_detail_and_level(mention, self._without_attribute(term, rest))

    def _without_attribute(self, term: Term, rest: str) -> str:
        """Sheets often show an attribute's initials, as in "Guns (Pistol) (AG)"."""
        if term.kind not in (ATTRIBUTE, SKILL) or "“" in rest:
            return rest
        return ASIDE.sub(lambda found: "" if self._is_basis(found[1]) else found[0], rest)

    def _is_basis(self, aside: str) -> bool:
        """The percentile book writes "AGL,STR" and "know INT"."""
        words = re.findall(r"\w+", aside.casefold())
        return all(word in ("know", "knowledge") or self._is_attribute(word) for word in words)

    def _terms_and_rest(self, text: str, context: Context) -> tuple[list[Term], str]:
        vocabulary, (name, after_name) = self.vocabulary, name_and_rest(text)
        if context.parent and (own := vocabulary.terms_with_detail(name, context.parent)):
            # After "Fast Draw: Pistol", "Knife" may be a specialty of it or the skill itself.
            return own + vocabulary.terms_named(name), after_name
        if context.kind == Field.HITCHES and (bad := vocabulary.terms_named(f"Bad {name}")):
            return bad, after_name
        terms, rest = vocabulary.leading_terms(text)
        if terms := [term for term in terms if self._may_go_on_with(term, rest, context)]:
            # Among boons, "Politics" is the sphere and not the skill.
            spheres = [t for t in vocabulary.terms_with_detail(name) if t.takes == Takes.CHOICE]
            return _of_kind(terms, context.kind) or _of_kind(spheres, context.kind) or terms, rest
        if terms := vocabulary.terms_with_detail(name):
            fitting = [term for term in terms if context.kind in ("", term.kind)]
            return fitting, after_name
        if fold_name(name) in vocabulary.family_names:
            terms, rest = vocabulary.leading_terms(unwrapped(after_name))
            return terms, rest if terms else text
        # The specialty may come first, as in "Underworld influence".
        for gap in re.finditer(" ", name[: labels.LONGEST_LABEL]):
            for parent in vocabulary.terms_named(name[gap.end() :]):
                if terms := vocabulary.terms_with_detail(name[: gap.start()], parent):
                    return terms, after_name
        return [], text

    def _may_go_on_with(self, term: Term, rest: str, context: Context) -> bool:
        """With nothing to set them off, more words make another name: "Staff Sergeant"."""
        level, words = take_first_level(rest)
        words = take_last_level(words)[1].strip(" .:")
        if (
            level
            or not words
            or words[0].isdigit()
            or self.vocabulary.terms_with_detail(words, term)
        ):
            return True
        if re.match(r"[-/][^\W\d_]", rest) and term.takes == Takes.NOTHING:
            return False
        in_words = term.takes == Takes.WORDS and context.kind in ("", term.kind)
        is_open = term.takes == Takes.SPECIALTY and not self.vocabulary.has_listed_details(term)
        return bool(SET_OFF.match(rest)) or in_words or is_open

    def _secret_hitch_within(self, draft: Draft, terms: list[Term], rest: str, written: str) -> str:
        """Return "Amnesia" from "Secret: Amnesia", unless staff say it is the hitch Secret."""
        if not terms or fold_name(terms[0].name) != "secret":
            return ""
        within = unwrapped(rest)
        inner, more = self.vocabulary.leading_terms(within)
        if not inner or inner[0].kind != Field.HITCHES or more[1:2].isalpha() or "“" in rest:
            return ""
        answer = self.questions.ask(
            ("secret", fold_name(written)),
            lambda: Question(
                f"Does the player know of “{shortened(written)}”?",
                {"hidden": f"No: {inner[0]} is a secret hitch", "known": "Yes: it is their Secret"},
            ),
            whose=draft.name,
        )
        return "" if answer == "known" else within

    def _ask_about_name(self, draft: Draft, name: str, rivals: list[Term], context: Context) -> str:
        def make_question() -> Question:
            if rivals:
                options = {term.id: f"{term} ({term.kind})" for term in rivals}
                return Question(f"Which is “{shortened(name)}”?", options | KEEP_AS_NOTE)
            return self._unknown_trait_question(name, context)

        about = ("name", fold_name(name), [term.id for term in rivals])
        return self.questions.ask(about, make_question, whose=draft.name)

    def _unknown_trait_question(self, name: str, context: Context) -> Question:
        near = self.vocabulary.nearest_terms(name, context.kind)
        options = {term.id: str(term) for term, _ in near}
        if context.kind == ATTRIBUTE:
            options |= {term.id: str(term) for term in self.vocabulary.attributes.values()}
        if context.parent and context.parent.takes == Takes.SPECIALTY:
            options[AS_WRITTEN] = f"{context.parent.name}: {shortened(name)}"
        can_be_added = len(fold_name(name)) > 0 and len(name) <= labels.LONGEST_LABEL
        homebrew = self.vocabulary.homebrew_choices(context.kind) if can_be_added else {}
        return Question(
            f"“{shortened(name)}” isn't in the rules.",
            options | KEEP_AS_NOTE,
            {NEW + choice: label for choice, label in homebrew.items()},
            suggested=_clear_favourite(near),
            box="Another entry",
            parse=self._id_of_typed_name,
            offers_traits=True,
        )

    def _id_of_typed_name(self, typed: str) -> str:
        named = (term for term in self._terms.values() if fold_name(str(term)) == fold_name(typed))
        return next((term.id for term in (*self.vocabulary.terms_named(typed), *named)), "")

    def _add(self, draft: Draft, mention: Mention, context: Context) -> None:
        term, level = mention.term, mention.level
        has_list = term.takes in (Takes.SPECIALTY, Takes.CHOICE)
        is_quoted = "“" in mention.written
        if not is_quoted and (aside := STAFF_ASIDE.search(mention.detail)):
            draft.add_note(mention.written, secret=True)
            mention = replace(mention, detail=mention.detail[: aside.start()].strip(" ,;.(-"))
        details = self._details_set_apart(mention) if has_list and not is_quoted else ""
        has_group = bool(level) and self._are_weapons_with_values(term, details)
        if has_group:
            self._add(draft, replace(mention, detail=""), context)
        if has_group or len(lists.split_outside_brackets(details)) > 1:
            self._read_details(draft, replace(mention, detail=""), details, context)
            return
        if (
            term.kind in (ATTRIBUTE, SKILL)
            and not is_quoted
            and ONLY_FIGURES.fullmatch(mention.detail)
        ):
            self._ask_for_level(draft, replace(mention, detail=""), context)
            return
        mention = replace(mention, is_own_value=context.has_own_values)
        if level and level.unit == Unit.PLAIN:
            mention = replace(mention, level=level._replace(unit=context.unit))
        if self._is_attribute(mention.detail) and term.kind == SKILL:
            # Sheets often show which attribute a skill goes with.
            mention = replace(mention, detail="")
        if len(mention.detail) > (limits.SPECIALTY if term.kind == SKILL else limits.DETAIL):
            draft.add_note(mention.written, secret=mention.secret)
            draft.remarks.append(f"The words after {term.name} are too long, so they are a note.")
            mention = replace(mention, detail=shortened(mention.detail))
        if mention.secret and term.kind != Field.HITCHES:
            draft.add_note(mention.written, secret=True)
            draft.remarks.append(f"Only a hitch can be secret, so {term.name} is a staff note.")
        elif spelled := self._with_listed_detail(draft, mention) if has_list else mention:
            draft.mentions.append(spelled)

    def _are_weapons_with_values(self, group: Term, details: str) -> bool:
        """In "Edged swords 37 (Sabre 21)", the group and its weapon each have a value."""
        if not (details and self.vocabulary.groups_have_values):
            return False
        parts = [take_last_level(part) for part in lists.split_outside_brackets(details)]
        return all(level for level, _ in parts) and any(
            self.vocabulary.terms_with_detail(name, group) or (level and level.unit == Unit.PERCENT)
            for level, name in parts
        )

    def _details_set_apart(self, mention: Mention) -> str:
        """Write "Pistol/Rifle" as "Pistol, Rifle", if each of them is in the rules."""
        whole, parts = mention.detail, BETWEEN_DETAILS.split(mention.detail)
        listed = partial(self.vocabulary.terms_with_detail, parent=mention.term)
        return ", ".join(parts) if not listed(whole) and all(map(listed, parts)) else whole

    def _with_listed_detail(self, draft: Draft, mention: Mention) -> Mention | None:
        """A specialty of the group's own is fine, unless it looks like a slip for a listed one."""
        term, detail = mention.term, mention.detail
        if listed := self.vocabulary.terms_with_detail(detail, term):
            return replace(mention, detail=listed[0].detail)
        if not detail or "“" in mention.written:
            return mention
        near = self.vocabulary.nearest_details(term, detail)
        if term.takes != Takes.CHOICE:
            near = [(each, score) for each, score in near if score >= VERY_ALIKE]
        if not near:
            return mention
        options = {each.id: str(each) for each, _ in near}
        likely = dict(list(options.items())[:3])
        answer = self.questions.ask(
            ("detail", term.key, fold_name(detail)),
            lambda: Question(
                f"{term.name} has no “{shortened(detail)}” in the rules.",
                likely | {AS_WRITTEN: "Keep it as written"} | KEEP_AS_NOTE,
                {key: label for key, label in options.items() if key not in likely},
                suggested=_clear_favourite(near),
            ),
            whose=draft.name,
        )
        if answer == AS_NOTE:
            draft.add_note(mention.written, secret=mention.secret)
            return None
        return replace(mention, detail=self._terms[answer].detail) if answer in options else mention

    def _is_attribute(self, text: str) -> bool:
        return len(text) > 0 and self.vocabulary.attribute_named(text) is not None


def _of_kind(terms: list[Term], kind: str) -> list[Term]:
    return [term for term in terms if term.kind == kind]


def _clear_favourite(near: list[tuple[Term, float]]) -> str:
    is_clear = near and near[0][1] >= VERY_ALIKE and (len(near) == 1 or near[1][1] < near[0][1] - 4)
    return near[0][0].id if is_clear else ""
