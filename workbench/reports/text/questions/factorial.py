"""The words for crossed factors."""

from collections.abc import Sequence

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import FactorEffect
from workbench.analysis.levels import factor_levels
from workbench.analysis.questions.factorial import Factorial
from workbench.analysis.values import Effect, EffectKind
from workbench.reports.text.claims.effects import effects_in_words, level_mean
from workbench.reports.text.questions.words import QuestionWords
from workbench.system.text.phrases import listing


class FactorialWords(QuestionWords[FactorEffect]):
    """The headline names the factors that matter, and those that depend on each other."""

    kind = Factorial

    def headline(self, claims: Sequence[FactorEffect], narrowed: str) -> str:
        left = [claim for claim in claims if claim.objection is None]
        if narrowed and not any(claim.stands for claim in left):
            return narrowed
        return f"{_what_matters(left, self.analysis, self.on_measure)} {narrowed}".strip()

    def figures(self, claim: FactorEffect) -> str:
        return effects_in_words([claim.effect], self.analysis)[0]

    @property
    def method(self) -> list[str]:
        return self.method_of_effects(
            "The primary tests were of each main effect and two-way interaction, as contrasts within items, with a "
            "joint test where a factor had more than two levels."
        )


def _what_matters(claims: Sequence[FactorEffect], analysis: Analysis, on_measure: str) -> str:
    """Of the claims that no challenge took away."""
    mains = [claim.effect for claim in claims if claim.effect.kind is EffectKind.MAIN]
    clear = [effect.name for effect in mains if effect.found]
    said = []
    if clear:
        said.append(f"{listing(clear)} {'makes' if len(clear) == 1 else 'each make'} a difference{on_measure}.")
    for claim in claims:
        if claim.effect.kind is EffectKind.INTERACTION and claim.effect.found:
            said.append(f"The effect of {claim.effect.factors[0]} depends on {claim.effect.factors[1]}.")
    headline = " ".join(said) or f"No clear effect of {listing((effect.name for effect in mains), 'or')}{on_measure}."
    if said:
        headline += " " + _extremes([claim.effect for claim in claims if claim.effect.found], analysis)
    return headline[0].upper() + headline[1:]


def _extremes(clear: Sequence[Effect], analysis: Analysis) -> str:
    """Which way it goes: by its levels if one factor matters, and else by the variants."""
    model = clear[0].model
    if len(clear) == 1 and clear[0].kind is EffectKind.MAIN:
        [factor] = clear[0].factors
        levels = factor_levels(analysis.variants, analysis.setting.factors)[factor]
        means = {level: level_mean(analysis, model, factor, level) for level in levels}
    else:
        means = {name: analysis.cell(model, name).mean or 0 for name in analysis.variants}
    lowest, *between, highest = sorted(means, key=means.__getitem__)
    if between:
        return f"Scores ran from “{lowest}” up to “{highest}”."
    return f"“{highest}” scores above “{lowest}”."
