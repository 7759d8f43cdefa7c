"""Reading a file into a plan, and saying briefly what is in it."""

from campaigns.importing.plan import Plan, cast_list_of
from campaigns.tables.reading import read_tabs
from campaigns.tables.tabs import Tab, tidy_rows

HEADINGS = "Character,Might,Agility,Smarts,Vigor,Resolve"
IVO = "Ivo Rook,2,3,3,2,3"


def plan_of(campaign, source, answers=None):
    """The source is text, a file's bytes, or rows by the title of their tab."""
    if isinstance(source, dict):
        tabs = [
            Tab(
                title,
                tidy_rows(["" if cell is None else str(cell) for cell in row] for row in rows),
            )
            for title, rows in source.items()
        ]
    else:
        data = source.encode() if isinstance(source, str) else source
        tabs = read_tabs(data, cast_list_of(campaign).recognises, free_form=True)
    plan = Plan(campaign, tabs, answers or {})
    if plan.has_columns_settled:
        plan.read_characters()
    return plan


def doubts(plan):
    questions = [question.prompt for question in plan.questions.open]
    return [*filter(None, [plan.fault]), *plan.mapping.problems, *questions]


def answered(campaign, source, *labels):
    """Answer each question in turn with the option of that label, or else by typing it."""
    answers = {}
    for label in labels:
        question = plan_of(campaign, source, answers).questions.open[0]
        keys = {words: key for key, words in (question.options | question.more_options).items()}
        answers |= (
            {question.key: keys[label]} if label in keys else {f"{question.key}-typed": label}
        )
    return plan_of(campaign, source, answers)


def cast_of(plan):
    assert doubts(plan) == []
    return [arrival.preview.carried for arrival in plan.arrivals]


def traits_of(plan, at=0, *, secret=False):
    """Give levels by name, as in {"Guns: Pistol": 3}."""
    sheet, catalogue = cast_of(plan)[at].sheet, plan.arrivals[at].preview.loaded.book.catalogue
    return {
        ": ".join(filter(None, (catalogue.by_kind[t.kind][t.key].name, t.detail))): t.level
        for t in (sheet.secret_hitches if secret else sheet.traits)
    }


def with_columns(headings, *rows):
    """Give a file in which each row's character has attributes and then these cells."""
    named = (f"{IVO.replace('Rook', 'Rook' + ' Jr' * n)},{row}" for n, row in enumerate(rows))
    return "\n".join([f"{HEADINGS},{headings}", *named])
