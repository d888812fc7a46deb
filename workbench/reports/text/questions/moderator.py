"""The words for an effect that may depend on a column of the data."""

from collections.abc import Sequence

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Moderation
from workbench.analysis.questions.moderator import Moderator
from workbench.analysis.values import Effect
from workbench.reports.text.claims.effects import moderated
from workbench.reports.text.claims.evidence import basis
from workbench.reports.text.questions.words import QuestionWords
from workbench.system.text.phrases import listing, shorten

_MOST_PARTS = 6  # whose effects are all quoted
_MOST_NAMED = 3


class ModeratorWords(QuestionWords[Moderation]):
    """The headline says whether the effect depends on the column, and where it is clear."""

    kind = Moderator

    def headline(self, claims: Sequence[Moderation], narrowed: str) -> str:
        said = [dependence(claim, self.analysis, self.on_measure) for claim in claims if claim.stands]
        if said or narrowed:
            return " ".join([*said, narrowed]).strip()
        tested = [claim for claim in claims if claim.effect.n]
        if len(tested) < 2:
            return dependence((tested or claims)[0], self.analysis, self.on_measure)
        return f"No variant's effect{self.on_measure} clearly {_depends(tested[0].effect)}."

    def figures(self, claim: Moderation) -> str:
        return figures_of_parts(claim, self.analysis)

    @property
    def method(self) -> list[str]:
        subject = f"each variant's difference from “{self.analysis.baseline}”"
        return self.method_of_effects(method_of_moderator(subject, self.analysis), scored_in="both variants")


def dependence(claim: Moderation, analysis: Analysis, on_measure: str = "") -> str:
    effect = claim.effect
    subject = f"{moderated(effect, analysis)}{on_measure}"
    if not effect.n:
        return f"Too few items share a value of “{analysis.setting.by}” to tell whether {subject} depends on it."
    if not claim.stands:
        return f"There is no clear sign that {subject} {_depends(effect)}."
    return f"{subject[0].upper()}{subject[1:]} depends on “{analysis.setting.by}”: {_where(claim, analysis)}."


def figures_of_parts(claim: Moderation, analysis: Analysis) -> str:
    parts = [part for part in claim.parts if part.estimate is not None]
    if not claim.effect.n or not parts:
        return ""
    if len(parts) > _MOST_PARTS:
        lowest, *_, highest = sorted(parts, key=lambda part: part.estimate or 0)
        parts = [lowest, highest]
    sizes = [f"{analysis.scale.signed(part.estimate or 0)} for {_named([part])}" for part in parts]
    quoted = ", ".join(sizes) if len(claim.parts) <= _MOST_PARTS else f"from {' to '.join(sizes)}"
    what = "The change a step" if analysis.setting.question.has_order else " minus ".join(claim.variants[::-1])
    return f"{what}, in {analysis.scale.unit_in_words}: {quoted}. That is on {basis(claim.effect)}."


def method_of_moderator(subject: str, analysis: Analysis) -> str:
    test = "Welch's test between its values that had 5 items or more (Welch, 1951)"
    if any(effect.step for effect in analysis.effects):
        test = "the least-squares slope over its numbers, with HC3 errors"
    return (
        f"Whether {subject} depended on “{analysis.setting.by}” was a primary question, tested on the items' own "
        f"differences by {test}. The effect in each part of the items then described the form that this took."
    )


def _depends(effect: Effect) -> str:
    """A slope would miss an effect that rises and then falls."""
    return f"{'rises or falls with' if effect.step else 'depends on'} “{effect.factors[1]}”"


def _where(claim: Moderation, analysis: Analysis) -> str:
    """A part is named only for what its own test shows."""
    is_trend = analysis.setting.question.has_order
    clauses = []
    for way in (1, -1):
        clear = [part for part in claim.parts if part.found and way * (part.estimate or 0) > 0]
        does = f"scores {analysis.setting.side(way)} than {claim.variants[0]}"
        if is_trend:
            does = "rises" if way > 0 else "falls"
        if len(clear) == len(claim.parts):
            return f"it {does} throughout, but by different amounts"
        if clear:
            clauses.append(f"{does} for {_named(clear)}")
    if not clauses:
        lowest, *_, highest = sorted(claim.parts, key=lambda part: part.estimate or 0)
        return f"it looks lowest for {_named([lowest])} and highest for {_named([highest])}, but is clear in no part"
    unclear = [part for part in claim.parts if not part.found]
    rest = f", with no clear {'trend' if is_trend else 'difference'} for {_named(unclear)}" if unclear else ""
    return f"it {', and '.join(clauses)}{rest}"


def _named(parts: Sequence[Effect]) -> str:
    names = [f"“{shorten(part.value, 40)}”" for part in parts]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} others"]
    return listing(names)
