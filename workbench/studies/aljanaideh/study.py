"""What a study in the Lab was asked, and what it found. All of it is plain data."""

from workbench.providers import Model
from workbench.studies.aljanaideh.acts import Marked
from workbench.studies.aljanaideh.corpus import Columns
from workbench.system.records import Record


class CorpusSource(Record):
    """The dataset and the columns that a corpus is made of."""

    dataset: int
    columns: Columns


class StudySetup(Record):
    """What the user chose when starting a study."""

    corpus: CorpusSource
    cross: CorpusSource | None = None
    marker: Model | None = None  # None marks the acts by rules
    budget: float | None = None
    max_calls: int | None = None
    encoder: str = "minilm"

    @property
    def marks_by(self) -> str:
        return f"model-labelled by {self.marker.label}" if self.marker else "rule-labelled"


class Tally(Record):
    """Counts of test texts: by the true side, then by the predicted side, the lower first."""

    counts: tuple[tuple[int, int], tuple[int, int]]

    @property
    def n(self) -> int:
        return sum(map(sum, self.counts))

    @property
    def accuracy(self) -> float:
        return (self.counts[0][0] + self.counts[1][1]) / self.n

    def precision_recall_f1(self) -> tuple[float | None, float | None, float | None]:
        """Of the upper side."""
        (_, false_alarms), (missed, hits) = self.counts
        shares = ((hits, hits + false_alarms), (hits, hits + missed), (2 * hits, 2 * hits + false_alarms + missed))
        precision, recall, f1 = (part / whole if whole else None for part, whole in shares)
        return precision, recall, f1


class Row(Record):
    """How one set of features and one classifier did, beside the paper's figure."""

    features: str
    classifier: str
    development: float | None
    in_domain: Tally
    cross_domain: Tally | None
    paper: tuple[float, float] | None = None  # in domain and across domains


class CorpusText(Record):
    """One text of the corpus, with its acts and the classifier's score."""

    text: str
    label: bool
    part: str
    acts: list[Marked]
    score: float  # by the saved classifier


class Member(Record):
    """An act in a training text, with its place on the act's map."""

    text: int
    start: int
    end: int
    x: float
    y: float


class Cluster(Record):
    """A cluster of one act's occurrences, with its weight and its members."""

    act: str
    number: int
    upper_share: float
    weight: float
    members: list[Member]  # the most typical first


class Study(Record):
    """Its texts and clusters are stored beside it, since they are large."""

    recipe: StudySetup
    sides: tuple[str, str]
    names: tuple[str, str | None]  # of the corpus, and of the other domain
    sizes: dict[str, int]
    rows: list[Row]
    lans: list[Row]
    saved: str  # the features of the classifier that was kept
    notes: list[str]
    offered: bool = False  # as a scorer


class StudyEvidence(Record):
    """The texts and clusters through which a finished study is browsed."""

    texts: list[CorpusText]
    clusters: list[Cluster]
