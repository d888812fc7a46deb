"""The words for a comparison of every pair."""

from collections.abc import Sequence

from workbench.analysis.claims import Ranking
from workbench.analysis.questions.all_pairs import AllPairs
from workbench.reports.text.questions.words import QuestionWords


class AllPairsWords(QuestionWords[Ranking]):
    """The headline names the variant that stands apart from all others, if one does."""

    kind = AllPairs

    @property
    def method(self) -> list[str]:
        return ["Every pair of variants was compared on the items and turns scored for both."]

    def headline(self, claims: Sequence[Ranking], narrowed: str) -> str:
        return narrowed or self._ranking(claims[0], self.on_measure)

    def _ranking(self, claim: Ranking, on_measure: str) -> str:
        setting = self.analysis.setting
        good = setting.gain(1) or 1
        if not claim.clear:
            return f"No pair of {self.compared}s differs clearly{on_measure}."
        if claim.winner:
            rivals = [name for name in claim.among if name != claim.winner]
            others = rivals[0] if len(rivals) == 1 else f"every other {self.compared}"
            return f"{claim.winner} {self.verb} {setting.side(good)} than {others}{on_measure}."
        if claim.loser:
            return f"{claim.loser} {self.verb} {setting.side(-good)} than every other {self.compared}{on_measure}."
        differ = "differs" if claim.clear == 1 else "differ"
        pairs = f"{claim.clear:,} of {claim.pairs:,} pairs"
        return f"{pairs} {differ} clearly{on_measure}, but no {self.compared} beats all the others."
