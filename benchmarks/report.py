"""The benchmark's results, as the Markdown tables of docs/benchmarks.md."""

from typing import NamedTuple


class Row(NamedTuple):
    label: str
    figures: str
    target: str = ""
    met: bool = True


def markdown_table(heading: str, by_database: dict[str, list[Row]]) -> str:
    """A column for each database, with its misses in bold."""
    columns = [{row.label: row for row in rows} for rows in by_database.values()]
    targets = {row.label: row.target for rows in by_database.values() for row in rows}
    lines = [_line(heading, *by_database, "target"), "|---" * (len(columns) + 2) + "|"]
    for label, target in targets.items():
        lines.append(_line(label, *(_cell(column.get(label)) for column in columns), target))
    return "\n".join(lines)


def _line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(row: Row | None) -> str:
    if row is None:
        return "not measured"
    return row.figures if row.met else f"**{row.figures}**"
