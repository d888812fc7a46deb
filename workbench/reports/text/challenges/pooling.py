"""The words for a finding of several runs together."""

from workbench.analysis.challenges.pooling import AcrossRuns, Weakness
from workbench.analysis.stats.sample_size import level_of_try
from workbench.reports.text.challenges.words import ChallengeWords
from workbench.reports.text.steps import NextStep


class AcrossRunsWords(ChallengeWords[AcrossRuns]):
    """The words for runs that do not all carry what they show together."""

    in_a_paper = "Consistency of the runs"
    kind = AcrossRuns
    question = "Do the runs bear it out together?"
    problem = "runs that disagree"
    steps = (NextStep.CONFIRM,)
    why = "A larger run on new items would settle it."

    @property
    def result(self) -> str:
        runs = self.challenge.runs
        match self.challenge.weakness:
            case Weakness.DISAGREEMENT:
                return "The runs disagree by more than chance explains, and not all of them show it."
            case Weakness.UNCONFIRMED:
                return "The first run showed it, and what was run afterwards does not show it by itself."
            case Weakness.LATE_LOOK:
                return (
                    f"The first run did not show it, and this is look {runs} at the same question. That needs "
                    f"stronger evidence (a lead that luck gives in under 1 run of {1 / level_of_try(runs):,.0f}), "
                    "and it falls short."
                )
        return f"No run among the {runs} speaks clearly against it."

    @property
    def headline(self) -> str:
        reason = "after another look that could be luck"
        if self.challenge.weakness is Weakness.DISAGREEMENT:
            reason = "the runs disagree"
        elif self.challenge.weakness is Weakness.UNCONFIRMED:
            reason = "that leans on the first run"
        return f"{self.seeming[:1].upper()}{self.seeming[1:]}, but {reason}."
