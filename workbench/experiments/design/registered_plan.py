"""What a design and a run keep of the plan that was registered, and of what was chosen with results in sight."""

import enum
import hashlib
import json

from workbench.analysis.values import EffectKind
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


class Expectation(enum.StrEnum):
    """What a hypothesis says that its test will show."""

    HIGHER = "higher"
    LOWER = "lower"
    DIFFERS = "differs"
    RISES = "rises"
    FALLS = "falls"
    PEAK = "peak"
    DIP = "dip"
    WITHIN = "within"


class PlannedTest(Record):
    """Tells one test of a run from the others. It is a comparison of two conditions unless it has an `effect`."""

    measure: str
    effect: EffectKind | None = None
    factors: tuple[str, ...] = ()
    weights: dict[str, float] = {}  # of the contrast that "higher" is about; a joint test has none


class Hypothesis(Record):
    """A hypothesis that is tied to the test which answers it."""

    text: str  # the researcher's own, if any
    test: PlannedTest
    expects: Expectation
    models: list[str]  # it must hold with each; none if the test spans them
    prediction: str  # all that in a sentence, as it was registered


class Registration(Record):
    """Hypotheses and the terms of their tests, as they were saved before the run."""

    hypothesis: str  # free text, which is tied to no test
    tied: list[Hypothesis] = []
    saved: float
    terms: list[Term]
    sample_size: str = ""  # the power analysis, in words
    earlier_runs: int = 0  # on the same data, whose results could already be seen
    says_prompt: bool = False  # its digests are of wordings whose field `prompt` has since been renamed `question`

    @property
    def hash(self) -> str:
        """Of the design, and of what is expected of its tests. Neither the researcher's words nor the date count."""
        facts: list[object] = [[term.topic, term.digest] for term in self.terms]
        for hypothesis in self.tied:
            test = hypothesis.test
            facts.append([test.measure, test.effect, test.factors, test.weights, hypothesis.expects, hypothesis.models])
        return digest_of(facts)


class Hindsight(Record):
    """What differs from the first run that made this comparison on these items, and how often the plan was tried."""

    question: bool = False
    main_measure: bool = False
    measures: list[str] = []  # their names
    earlier_launches: int = 0  # under the same registered plan


def digest_of(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
