"""A checked character as data, for scripts."""

from characters.files.checked import CharacterFile
from characters.files.games import Values, format_of
from rulesapp.engine.problems import Problem


def json_report(checked: CharacterFile) -> Values:
    return {
        "name": checked.story.name,
        "legal": checked.legal,
        "problems": list(map(_problem_values, checked.problems)),
        "warnings": list(map(_problem_values, checked.warnings)),
        **format_of(checked.sheet.book.game).numbers(checked.sheet),
    }


def _problem_values(problem: Problem) -> dict[str, str]:
    return {"code": problem.code, "message": problem.message}
