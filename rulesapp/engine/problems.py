"""A broken rule, and the exception that refuses a change for it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    # This is what the fault is about. Both sides of a clash give the same subject.
    subject: object = field(default=None, repr=False)
    # If staff may waive the rule that it breaks, this is its id in `rulesapp.engine.waivers`.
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
