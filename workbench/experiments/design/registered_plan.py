"""What a design and a run keep of the plan that was registered, and of what was chosen with results in sight."""

import hashlib
import json

from workbench.system.records import Record

LONGEST_HYPOTHESIS = 10_000  # characters


class Term(Record):
    """One thing that a plan fixes."""

    topic: str
    text: str
    digest: str  # of what counts, so that a term stays the same when a later release words it differently
    todays_digest: str | None = None  # of the same facts, if an earlier release spelt them otherwise

    def is_same_as(self, current: "Term") -> bool:
        return current.digest in {self.digest, self.todays_digest}


class Registration(Record):
    """A hypothesis and the terms of its test, as they were saved before the run."""

    hypothesis: str
    saved: float
    terms: list[Term]
    earlier_runs: int = 0  # on the same data, whose results could already be seen
    says_prompt: bool = False  # its digests are of wordings whose field `prompt` has since been renamed `question`

    @property
    def hash(self) -> str:
        """Of the design. The hypothesis and the date are no part of it."""
        return digest_of([[term.topic, term.digest] for term in self.terms])


class Hindsight(Record):
    """What differs from the first run that made this comparison on these items, and how often the plan was tried."""

    question: bool = False
    main_measure: bool = False
    measures: list[str] = []  # their names
    earlier_launches: int = 0  # under the same registered plan


def digest_of(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
