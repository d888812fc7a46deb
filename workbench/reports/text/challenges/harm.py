"""The words for a loss that a gain may hide."""

from workbench.analysis.challenges.harm import GroupLoss, HarmedGroup, OtherMeasures, RulesKept, RuleState
from workbench.analysis.claims import NoWorse
from workbench.analysis.second_views.groups import ItemGroup
from workbench.analysis.standing import Standing
from workbench.reports.text.challenges.words import ChallengeWords
from workbench.reports.text.claims.pairs import loss
from workbench.reports.text.steps import NextStep
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count, first_few, first_words, listing

_MOST_NAMED = 3


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listing([*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names)


def _measures(standings: tuple[Standing, ...]) -> str:
    return _some([f"“{standing.measure}”" for standing in standings])


def _losses(standings: tuple[Standing, ...]) -> str:
    return " ".join(f"{standing.comparison.variant} {loss(standing)}." for standing in standings)


class GroupWords(ChallengeWords[HarmedGroup]):
    """The words for a group of items that a variant harms."""

    in_a_paper = "Harm to a subgroup"
    kind = HarmedGroup
    question = "Was a group harmed?"
    problem = "a group that loses"
    steps = (NextStep.SEE_LOSSES, NextStep.RUN_AGAIN)
    why = "Those replies show what to mend for that group."

    @property
    def result(self) -> str:
        if self.challenge.held:
            groups = self.challenge.groups
            where = _every_group(groups)
            if len(groups) > 1:
                where = f"in any of {count(len(groups), 'group')}: {where}"
            return f"It does not do clearly worse {where}. Groups of under 10 {self.item}s cannot be tested."
        return " ".join(map(self._in_figures, self.challenge.losses[:_MOST_NAMED]))

    @property
    def headline(self) -> str:
        worst, *others = self.challenge.losses
        also = f", and is worse in {count(len(others), 'other group')}" if others else ""
        loses = f"{self._loses(worst)} where {group_in_words(worst.group)}{also}"
        variant = self.challenge.variant
        if not self.challenge.is_favoured:
            return f"{variant} {loses}."
        if self.claim.is_in_doubt:
            return f"A trade-off: {self.seeming} overall, but {loses}."
        overall = "no worse" if isinstance(self.claim, NoWorse) else "better"
        return f"A trade-off: {variant} is {overall} overall, but {loses}."

    @property
    def advice(self) -> str:
        if not self.challenge.is_favoured:
            return f"Do not switch to {self.challenge.variant} on this evidence."
        return f"Keep {self.analysis.baseline} until that is mended."

    def _loses(self, group: GroupLoss) -> str:
        if group.pairs:
            return f"loses {group.pairs.losses:,} of {group.pairs.total:,}"
        if self.analysis.setting.baseline_is_a_draw:
            return f"loses to {group.against}"
        spell = percent if self.analysis.scale.percent else self.analysis.scale.mean
        way = "falls" if group.mean < group.mean_against else "rises"
        return f"{way} from {spell(group.mean_against)} to {spell(group.mean)}"

    def _in_figures(self, group: GroupLoss) -> str:
        where = f"Where {group_in_words(group.group)}"
        variant = self.challenge.variant
        if pairs := group.pairs:
            wins = f"{pairs.wins:,}" if pairs.wins else "none"
            return f"{where}, {variant} lost {pairs.losses:,} of {pairs.total:,} and won {wins}."
        where += f" ({count(group.n, self.item)})"
        if self.analysis.setting.baseline_is_a_draw:
            return f"{where}, {variant} clearly loses to {group.against}."
        mean = self.analysis.scale.mean
        return f"{where}, {variant} has {mean(group.mean)} against {mean(group.mean_against)} for {group.against}."


def _every_group(groups: tuple[ItemGroup, ...]) -> str:
    values: dict[str, list[str]] = {}
    for group in groups:
        values.setdefault(first_words(group.column, 30), []).append(f"“{first_words(group.value, 60)}”")
    return "; ".join(f"where {column} is {first_few(own, last='or')}" for column, own in values.items())


def group_in_words(group: ItemGroup) -> str:
    """For after the word "where"."""
    return f"{first_words(group.column, 30)} is “{first_words(group.value, 60)}”"


class OtherMeasureWords(ChallengeWords[OtherMeasures]):
    """The words for a gain that is paid for on another measure."""

    in_a_paper = "Harm on other measures"
    kind = OtherMeasures
    question = "Did anything else get worse?"
    problem = "a loss on another measure"
    steps = (NextStep.SEE_LOSSES, NextStep.RUN_AGAIN)
    why = "Those replies show whether the gain is worth it."

    @property
    def result(self) -> str:
        if self.challenge.held:
            return "It is not clearly worse on any other measure."
        return _losses(self.challenge.worse)

    @property
    def headline(self) -> str:
        return f"A trade-off: {self.seeming}, but it is clearly worse on {_measures(self.challenge.worse)}."

    @property
    def advice(self) -> str:
        return "Switch only if you can accept that."


class RuleWords(ChallengeWords[RulesKept]):
    """The words for whether the replies still keep the prompt's rules."""

    in_a_paper = "Breaches of the rules"
    kind = RulesKept
    question = "Were the rules kept?"
    problem = "a broken rule"

    @property
    def found(self) -> str:
        if self.challenge.state is RuleState.UNSETTLED:
            return "a rule that may be broken"
        return "an unchecked rule" if self.challenge.state is RuleState.UNSCORED else self.problem

    @property
    def is_a_reason(self) -> bool:
        return self.challenge.state is not RuleState.KEPT

    @property
    def result(self) -> str:
        in_state = self.challenge.in_state
        said = [_losses(in_state(RuleState.BROKEN))]
        if unsettled := in_state(RuleState.UNSETTLED):
            said.append(f"{_losses(unsettled)} That may be luck, but it is not settled.")
        if unscored := in_state(RuleState.UNSCORED):
            said.append(f"Too many replies have no score on {_measures(unscored)} to say that the rules are kept.")
        if slipped := in_state(RuleState.SLIPPED):
            more = f" It also slips on {_measures(slipped[1:])}." if slipped[1:] else ""
            said.append(f"By no more than luck could explain, {_losses(slipped[:1])}{more}")
        rules = len(self.challenge.rules)
        none = {1: "The rule is not", 2: "Neither rule is"}.get(rules, f"None of the {rules:,} rules is")
        baseline = self.analysis.baseline
        return " ".join(filter(None, said)) or f"{none} broken more often than by {baseline}."

    @property
    def headline(self) -> str:
        rules = self.challenge.standings
        variant = rules[0].comparison.variant
        named = f"the rule{'s' if len(rules) > 1 else ''} {_measures(rules)}"
        if self.challenge.state is RuleState.BROKEN:
            return f"{variant} breaks {named}."
        if self.challenge.state is RuleState.UNSETTLED:
            return f"Not yet: {self.seeming}, but it may break {named}."
        return f"Not yet: {self.seeming}, but {named} could not be checked."

    @property
    def steps(self) -> tuple[NextStep, ...]:
        if self.challenge.state is RuleState.BROKEN:
            return NextStep.SEE_LOSSES, NextStep.RUN_AGAIN
        if self.challenge.state is RuleState.UNSETTLED:
            return NextStep.ADD_ITEMS, NextStep.ADD_ROWS, NextStep.SEE_LOSSES
        return NextStep.RETRY, NextStep.ANOTHER_JUDGE, NextStep.RUN_AGAIN

    @property
    def why(self) -> str:
        if self.challenge.state is RuleState.BROKEN:
            return "Those replies show what to mend in the prompt."
        if self.challenge.state is RuleState.UNSETTLED:
            return f"About {self.challenge.items_to_settle:,} {self.item}s in all would settle it."
        return "A rule can be called kept only where its replies have a score."
