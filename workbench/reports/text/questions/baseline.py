"""The words for each variant against the baseline."""

from collections.abc import Mapping, Sequence
from datetime import date

from workbench.analysis.claims import Better, Differs, PairClaim, Verdict, Worse, successor_to_improve
from workbench.analysis.questions.baseline import AgainstBaseline
from workbench.reports.text import outcomes
from workbench.reports.text.challenges import words_for
from workbench.reports.text.claims.evidence import basis
from workbench.reports.text.claims.pairs import on_main
from workbench.reports.text.questions.words import QuestionWords
from workbench.reports.text.recorded import THE_LOG
from workbench.system.text.phrases import day, listing


class BaselineWords(QuestionWords[PairClaim]):
    """The headline says which prompt to use, or for a study what was found."""

    kind = AgainstBaseline

    def headline(self, claims: Sequence[PairClaim], narrowed: str) -> str:
        claims = sorted(claims, key=lambda claim: self.analysis.variants.index(claim.variant))
        if not self.is_deciding:
            return self._found(claims, narrowed)
        if self.analysis.setting.going:
            return _with_last_days(claims, narrowed, self.analysis.setting.going)
        recorded = self.analysis.setting.recorded
        if claims[0].baseline in recorded:
            return _against_the_log(claims, narrowed)
        prompts = [claim for claim in claims if claim.variant not in recorded]
        if len(prompts) == len(claims):
            return _decision(claims, narrowed)
        said = [_decision(prompts, self._narrowed(prompts))] if prompts else []
        of_the_log = next(claim for claim in claims if claim.variant in recorded)
        return " ".join([*said, self._narrowed([of_the_log]) or _the_log_as_a_rival(of_the_log)])

    def figures(self, claim: PairClaim) -> str:
        said = [outcomes.side_by_side(claim) if outcomes.has_no_right_answer(self.analysis) else on_main(claim)]
        if self.analysis.scale.is_stated:
            said.append(outcomes.medians(claim))
        rests_on = basis(claim.main.comparison, "related set", self.analysis.setting.item)
        return " ".join([*said, f"That is on {rests_on}."])

    def _narrowed(self, claims: Sequence[PairClaim]) -> str:
        for claim in claims:
            if claim.objection:
                return words_for(claim.objection, claim, self.analysis).headline
        return ""

    def _found(self, claims: Sequence[PairClaim], narrowed: str) -> str:
        analysis = claims[0].main.evidence.analysis
        setting = analysis.setting
        good = setting.gain(1) or 1
        sides = setting.side(good), setting.side(-good)
        standing = [claim for claim in claims if claim.stands and isinstance(claim, Better | Worse | Differs)]
        if outcomes.has_no_right_answer(analysis):
            differing = " ".join([*outcomes.what_differs(standing, analysis), narrowed]).strip()
            return differing or outcomes.nothing_differs(claims, analysis)
        is_about_giving_in = analysis.scale.counts_follow_ups and not setting.across_models
        said = []
        for side in sides:
            names = [claim.variant for claim in standing if setting.side(claim.main.comparison.difference or 0) == side]
            if names and is_about_giving_in:
                when = "later" if side == setting.side(1) else "sooner"
                said.append(f"The model changes its answer {when} with {listing(names)} than with {analysis.baseline}.")
            elif names:
                said.append(f"{listing(names)} {self.verb} {side} than {analysis.baseline}{self.on_measure}.")
        matters = setting.smallest * analysis.scale.span
        if said and all(claim.main.comparison.within(matters) for claim in standing):
            said.append("The difference is too small to matter.")
        if said or narrowed:
            return " ".join([*said, narrowed]).strip()
        if all(claim.main.comparison.within(matters) for claim in claims):
            return f"No {self.compared} differs from {analysis.baseline} by enough to matter{self.on_measure}."
        if is_about_giving_in:
            others = listing((claim.variant for claim in claims), "or")
            when = f"sooner or later with {others} than with {analysis.baseline}"
            return f"The model does not clearly change its answer {when}."
        return f"No {self.compared} is clearly {' or '.join(sides)} than {analysis.baseline}{self.on_measure}."


def _decision(claims: Sequence[PairClaim], narrowed: str) -> str:
    baseline = claims[0].baseline
    better = [claim.variant for claim in claims if claim.verdict is Verdict.BETTER]
    if len(better) == 1:
        return f"Use {better[0]}."
    if better:
        return f"Use {listing(better, 'or')}: each is better than {baseline}."
    if no_worse := [claim.variant for claim in claims if claim.verdict is Verdict.NO_WORSE]:
        return f"{listing(no_worse, 'or')} will do as well as {baseline}."
    if all(claim.verdict in (Verdict.WORSE, Verdict.BREAKS_A_RULE) for claim in claims):
        worse = f"{listing(claim.variant for claim in claims)} did worse on “{claims[0].main.measure}”."
        return f"Keep {baseline}: {narrowed or worse}"
    return narrowed or f"No clear reason yet to leave {baseline}."


def _with_last_days(claims: Sequence[PairClaim], narrowed: str, going: Mapping[str, date]) -> str:
    """Nobody is told to keep a model that is going, or to move to one."""
    baseline = claims[0].baseline
    lasting = [claim for claim in claims if claim.variant not in going]
    ends = []
    for name, last in going.items():
        ends.append(f"{name} {'shuts down' if last > date.today() else 'was retired'} on {day(last)}")
    if not lasting:
        return f"{listing(ends)}. Compare {'with ' * (baseline not in going)}a model that stays."
    if baseline not in going or any(claim.verdict in (Verdict.BETTER, Verdict.NO_WORSE) for claim in lasting):
        return f"{_decision(lasting, narrowed)} {listing(ends)}."
    successor = successor_to_improve(claims, going)
    if successor is None:
        unclear = f"{listing((claim.variant for claim in lasting), 'or')} is not yet shown to do as well as {baseline}."
        return f"{narrowed or unclear} {listing(ends)}."
    worse = f"{successor.variant} did worse than {baseline} on “{successor.main.measure}”."
    return f"{narrowed or worse} {listing(ends)}, so improve the prompt for {successor.variant}."


def _against_the_log(claims: Sequence[PairClaim], narrowed: str) -> str:
    """The log is no prompt, so nobody can be told to keep it."""
    for verdict, how in ((Verdict.BETTER, "better than"), (Verdict.NO_WORSE, "no worse than")):
        names = [claim.variant for claim in claims if claim.verdict is verdict]
        if names:
            return f"{listing(names)} did {how} {THE_LOG}."
    if narrowed:
        return narrowed
    worse = [claim.variant for claim in claims if claim.verdict is Verdict.WORSE]
    if worse:
        return f"{listing(worse)} did worse than {THE_LOG} on “{claims[0].main.measure}”."
    return f"No prompt is clearly better or worse than {THE_LOG} yet."


def _the_log_as_a_rival(claim: PairClaim) -> str:
    """Nobody can be told to use it."""
    how = {Verdict.BETTER: "better than", Verdict.NO_WORSE: "no worse than", Verdict.WORSE: "worse than"}
    return (
        f"{THE_LOG.capitalize()} are {how.get(claim.verdict, 'not clearly different from')} those of {claim.baseline}."
    )
