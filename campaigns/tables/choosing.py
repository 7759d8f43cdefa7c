"""Which of a file's tabs is read. The others are never passed over in silence."""

from campaigns.tables.mapping import Purpose
from campaigns.tables.table import Table
from campaigns.tables.tabs import Tab
from rulesapp.text.names import list_in_words


def plain_choice(tabs: list[Tab], purpose: Purpose) -> int | None:
    """The index of the only tab that could be meant, if there is just one."""
    if len(tabs) == 1:
        return 0
    wanted = [index for index, tab in enumerate(tabs) if purpose.is_wanted(purpose.table_in(tab))]
    wanted = [index for index in wanted if not tabs[index].hidden] or wanted
    return wanted[0] if len(wanted) == 1 else None


def tab_titles(tabs: list[Tab]) -> str:
    return list_in_words(f"“{tab.title}”{' (hidden)' * tab.hidden}" for tab in tabs)


def remarks_on_tabs(tabs: list[Tab], table: Table) -> list[str]:
    others = [tab for tab in tabs if tab is not table.tab]
    if not others:
        return []
    return [f"Only the tab {tab_titles([table.tab])} is read, and not {tab_titles(others)}."]
