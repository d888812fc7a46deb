"""The words for variants that may score alike. Every sentence states the margin."""

from collections.abc import Sequence

from workbench.analysis.claims import Equivalence
from workbench.analysis.questions.equivalence import WithinMargin
from workbench.reports.text.claims.effects import effects_in_words
from workbench.reports.text.questions.words import QuestionWords
from workbench.system.text.phrases import listing


class EquivalenceWords(QuestionWords[Equivalence]):
    """The headline names the variants that are within the margin, those beyond it, and those that may be either."""

    kind = WithinMargin

    def headline(self, claims: Sequence[Equivalence], narrowed: str) -> str:
        claims = sorted(claims, key=lambda claim: self.analysis.variants.index(claim.variants[1]))
        baseline = f"{self.analysis.baseline}{self.on_measure}"
        within = [claim.variants[1] for claim in claims if claim.stands and claim.effect.found]
        beyond = [claim.variants[1] for claim in claims if claim.stands and not claim.effect.found]
        unsettled = [claim.variants[1] for claim in claims if not claim.stands]
        said = []
        if within:
            said.append(f"{_scoring(within)} within {self._margin} of {baseline}.")
        if beyond:
            said.append(f"{_scoring(beyond)} more than {self._margin} away from {baseline}.")
        if unsettled:
            said.append(f"It is not shown yet whether {_scoring(unsettled)} within {self._margin} of {baseline}.")
        return " ".join([*said, narrowed]).strip()

    def figures(self, claim: Equivalence) -> str:
        return effects_in_words([claim.effect], self.analysis)[0]

    @property
    def method(self) -> list[str]:
        return self.method_of_effects(
            f"The primary tests were of each variant's equivalence to “{self.analysis.baseline}” within a margin of "
            f"{self._margin} either way, by two one-sided tests of the items' differences (Lakens, 2017).",
            scored_in="both variants",
        )

    @property
    def _margin(self) -> str:
        return self.analysis.scale.amount(self.analysis.setting.margin)


def _scoring(names: Sequence[str]) -> str:
    return f"{listing(names)} {'scores' if len(names) == 1 else 'each score'}"
