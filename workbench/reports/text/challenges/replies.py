"""The words for replies that are missing, unreadable, or were not asked for alike."""

from workbench.analysis.challenges.replies import Imbalance, MissingReplies, NoSkill, TrialCount, UnreadableReplies
from workbench.analysis.challenges.sittings import OneSitting, RawPlaceholder, Sitting
from workbench.reports.text.challenges.words import ChallengeWords
from workbench.reports.text.steps import NextStep
from workbench.system.text.personal_paths import without_folder
from workbench.system.text.phrases import count, moment, shorten


def _share(tally: TrialCount) -> str:
    return f"{tally.count:,} of {count(tally.trials, 'reply', 'replies')} with {tally.variant}"


def _were(tally: TrialCount) -> str:
    return "was" if tally.count == 1 else "were"


def _against(imbalance: Imbalance) -> str:
    fewest = imbalance.fewest
    return f"against {f'{fewest.count:,}' if fewest.count else 'none'} with {fewest.variant}"


class MissingWords(ChallengeWords[MissingReplies]):
    """The words for replies that never came."""

    in_a_paper = "Differential attrition"
    kind = MissingReplies
    gives_the_figures = False  # its headline has them
    question = "Did replies go missing on one side?"
    problem = "missing replies"
    steps = (NextStep.RETRY, NextStep.ANOTHER_JUDGE, NextStep.RUN_AGAIN)
    why = "The replies that are missing may be the very ones that would tell."

    @property
    def result(self) -> str:
        missing = self.challenge.missing
        if not missing.most.count and self.challenge.is_unfinished:
            return "No reply has gone missing so far. Others are still to come."
        if not missing.most.count:
            return "Every reply came, and has a score."
        said = f"There is no score for {_share(missing.most)}, {_against(missing)}."
        if not missing.is_clear:
            return f"{said} That is no clear difference, and those {self.item}s are left out."
        if self.challenge.held:
            return f"{said} It holds even if all of those go the other way."
        if self.claim.leads:
            return f"{said} If those went the other way, the result would not hold."
        return f"{said} The {self.item}s that are left may not be a fair sample."

    @property
    def headline(self) -> str:
        missing = self.challenge.missing
        said = f"{_share(missing.most)} failed or got no score, {_against(missing)}"
        if self.challenge.is_the_price:
            return f"{said}. It looks good only where it has one."
        return f"{said}, so there is no fair comparison yet."


class ReadingWords(ChallengeWords[UnreadableReplies]):
    """The words for replies whose answer could not be read."""

    in_a_paper = "Unreadable or truncated replies"
    kind = UnreadableReplies
    question = "Could we read them?"
    problem = "unreadable replies"
    why = "Which is better cannot be said until those replies have a fair score."

    @property
    def result(self) -> str:
        doubt = self.challenge.in_doubt
        if not doubt.most.count:
            return "No reply was unreadable, and neither side was cut off more than the other."
        said = self._tally
        if self.challenge.held:
            return f"{said} The verdict is the same whether they count as wrong or are left out."
        return f"{said} The verdict changes with whether they count as wrong or are left out."

    @property
    def headline(self) -> str:
        doubt = self.challenge.in_doubt
        if doubt.is_clear:
            return f"The replies differ in form: {self._tally}"
        return f"Too soon to say: the verdict hangs on replies that were {self._trouble}."

    @property
    def steps(self) -> tuple[NextStep, ...]:
        if self.challenge.is_mostly_cut_off:
            return NextStep.LIFT_LIMIT, NextStep.SETTLE, NextStep.RUN_AGAIN
        return (NextStep.SETTLE,)

    @property
    def caveat(self) -> str:
        most = self.challenge.in_doubt.most
        if self.challenge.is_mostly_cut_off and most.variant == self.claim.favourite:
            return f"But {most.count:,} of its replies {_were(most)} cut off at the token limit."
        return ""

    @property
    def _tally(self) -> str:
        doubt = self.challenge.in_doubt
        return f"{_share(doubt.most)} {_were(doubt.most)} {self._trouble}, {_against(doubt)}."

    @property
    def _trouble(self) -> str:
        return "cut off at the token limit" if self.challenge.is_mostly_cut_off else "unreadable or hard to read"


class SkillWords(ChallengeWords[NoSkill]):
    """The words for scores that are no better than guessing."""

    in_a_paper = "Failure at the task itself"
    kind = NoSkill
    question = "Does it do the task at all?"
    problem = "no skill at the task"
    steps = (NextStep.RUN_AGAIN,)
    why = "Check the right answers, or try a stronger model."

    @property
    def result(self) -> str:
        if self.challenge.held:
            return "It does not give one answer to everything, and it gets some right."
        if self.challenge.label is None:
            return "Next to no reply is right, with any wording."
        return f"{self.claim.favourite} always or nearly always answers “{shorten(self.challenge.label, 40)}”."

    @property
    def headline(self) -> str:
        if self.challenge.label is None:
            return "No verdict: next to no reply is right, with any wording."
        return f"No verdict: {self.seeming}, but it answers “{shorten(self.challenge.label, 40)}” to nearly everything."


class SittingWords(ChallengeWords[OneSitting]):
    """The words for variants that were not all asked at one sitting."""

    in_a_paper = "Change of the model over time"
    kind = OneSitting
    question = "Did the model stay the same?"
    problem = "replies from different times"
    steps = (NextStep.ASK_AFRESH,)
    why = "A model can change behind its name, so only replies from the same time compare fairly."

    @property
    def result(self) -> str:
        if self.challenge.held:
            return "Nothing suggests that the model changed between one side's replies and the other's."
        return f"{self._sources}. The difference may be the model's, and not the wording's."

    @property
    def headline(self) -> str:
        return f"No fair comparison: {self._sources[0].lower()}{self._sources[1:]}."

    def qualified(self, headline: str) -> str:
        return f"{headline} {self._sources}."

    @property
    def _sources(self) -> str:
        older, newer = self.challenge.sittings
        said = f"The replies for {older.variant} are from {self._source(older)}"
        return f"{said}, and for {newer.variant} from {self._source(newer)}"

    def _source(self, sitting: Sitting) -> str:
        older, newer = self.challenge.sittings
        served = without_folder(sitting.served) if sitting.served and older.served != newer.served else ""
        when = moment(sitting.time) if sitting.time is not None else ""
        return f"{when} ({served})" if when and served else when or served


class PlaceholderWords(ChallengeWords[RawPlaceholder]):
    """The words for a placeholder that was sent unfilled."""

    in_a_paper = "Presence of the item in every prompt"
    kind = RawPlaceholder
    question = "Did every prompt have the item in it?"
    problem = "an unfilled placeholder"
    steps = (NextStep.RUN_AGAIN,)
    why = "Put one of your columns in its place."

    @property
    def result(self) -> str:
        challenge = self.challenge
        return f"{challenge.variant} sent “{challenge.placeholder}” as it is written, and shows less of each item."

    @property
    def headline(self) -> str:
        challenge = self.challenge
        return f"No fair comparison: {challenge.variant} sent “{challenge.placeholder}” with nothing filled in."
