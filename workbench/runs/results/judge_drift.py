"""Whether a judge has changed between two points of a prompt's history. It is quick enough for years of runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from workbench.experiments.plan import RatedMeasure
from workbench.experiments.plan.counterparts import Subject, nearest_model
from workbench.experiments.plan.parts import EarlierVariant
from workbench.store import Workspace

if TYPE_CHECKING:
    import pandas as pd

_STANDARD_ERRORS = 2.5  # a little less than a check needs to say that its judge has changed


@dataclass(frozen=True, slots=True, eq=False)
class Judgments:
    """One judge's scores in one run, by input and turn."""

    subject: Subject
    own: "pd.Series[float]"
    again: Mapping[EarlierVariant, "pd.Series[float]"]  # of the replies of earlier runs

    def contradict(self, earlier: "Judgments") -> bool:
        """Whether that run's replies clearly got other scores in this one than they did then."""
        then = earlier.subject
        again = self.again.get(EarlierVariant(run=then.run.id, variant=then.variant))
        if again is None or then.model != nearest_model(self.subject.answering, then.plan):
            return False
        moves = (again - earlier.own).dropna().round(9)
        return bool(abs(moves.mean()) > _STANDARD_ERRORS * moves.std() / max(1, len(moves)) ** 0.5)


def judgments_of(workspace: Workspace, subject: Subject, rated: RatedMeasure, trials: "pd.DataFrame") -> Judgments:
    """`trials` are the subject's, with their inputs' `content`, their `score` and whether that was `corrected`."""
    inputs = [trials["content"], trials["turn"]]
    again = {}
    for rejudging in subject.plan.rejudgings_of(rated, subject.model, subject.variant):
        scores = workspace.frames.scores(subject.run.id, rejudging.key_of(rated))["score"]
        again[rejudging.earlier] = scores.loc[trials.index].groupby(inputs).mean()
    return Judgments(subject, trials["score"].mask(trials["corrected"]).groupby(inputs).mean(), again)
