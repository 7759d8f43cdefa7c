"""How an engine says no."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    # What the fault is about. Seen from either side of a clash, it is the same.
    subject: object = field(default=None, repr=False)
    # The id of the rule that it breaks, if staff may waive that: see `rulesapp.engine.waivers`.
    rule: str = field(default="", repr=False)

    @property
    def fault(self) -> tuple[str, object]:
        return self.code, self.subject


class Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(code, message)

    @classmethod
    def because(cls, problem: Problem) -> "Refused":
        return cls(problem.code, problem.message)
