"""A run's claims as the finding that a user reads: one headline, one line of figures, and the sentences behind them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from workbench.analysis.analysis import Analysis
from workbench.analysis.challenges.harm import HarmedGroup
from workbench.analysis.claims import Claim, Curve, PairClaim, Shape, Verdict
from workbench.analysis.values import Effect
from workbench.experiments.checks.confounds import lost_rules_in_words
from workbench.experiments.design.features.languages import differ_in_language
from workbench.prompts.rules import lost_rules
from workbench.reports.text import outcomes
from workbench.reports.text.challenges import WORDS, words_for
from workbench.reports.text.claims import comparisons, effects, pairs
from workbench.reports.text.claims.evidence import scope
from workbench.reports.text.history.changes import accounts_of, is_one_prompt_checked
from workbench.reports.text.planning.afterwards import AFTERWARDS
from workbench.reports.text.questions import question_words
from workbench.reports.text.replication import replication_headline, replication_sentences, together
from workbench.runs.results import MeasureResults, Results
from workbench.system.text.phrases import count, first_words, listing, money, quoted

_LEADING = (Verdict.BETTER, Verdict.NO_WORSE, Verdict.MIXED)
_LOSING = (Verdict.WORSE, Verdict.BREAKS_A_RULE)


@dataclass(frozen=True, slots=True)
class Finding:
    """One model's answer to the planned question."""

    model: str
    headline: str = ""
    figures: str = ""  # one line, for under the headline
    reasons: list[str] = field(default_factory=list)  # in plain words
    tests: list[str] = field(default_factory=list)  # one for each; among comparisons, the clearest comes first
    scope: str = ""  # whether it is about an idea, or only about some sentences
    claims: Sequence[Claim] = ()  # the one that the headline is most about comes first
    is_shared: bool = False  # its headline is that of all the models, and stands for theirs
    models_differ: bool = False

    @property
    def sentences(self) -> list[str]:
        return list(filter(None, [*self.reasons, *self.tests, self.scope]))

    @property
    def found(self) -> bool:
        return self.models_differ or any(claim.is_an_answer for claim in self.claims)

    @property
    def is_clear(self) -> bool:
        """Whether it can be acted on."""
        decisions = (claim for claim in self.claims if isinstance(claim, PairClaim))
        return self.found or any(claim.verdict not in (Verdict.UNCLEAR, Verdict.MIXED) for claim in decisions)

    @property
    def curve(self) -> Curve | None:
        """The shape that is left of a trend."""
        claim = next((claim for claim in self.claims if isinstance(claim, Curve)), None)
        if claim is None or claim.objection is None:
            return claim
        return Curve(model=claim.model, among=claim.among, shape=Shape.NONE)


def findings_of(results: Results, measure: MeasureResults | None = None) -> list[Finding]:
    """One for each model, on the main measure unless another is given."""
    measure = measure or results.measures[0]
    if is_one_prompt_checked(results) and measure is results.measures[0]:
        return [
            Finding(account.model, account.headline, " ".join(account.details), account.details)
            for account in accounts_of(results)
        ]
    return [_framed(finding, results, measure) for finding in _of_measure(results, measure)]


def _framed(finding: Finding, results: Results, measure: MeasureResults) -> Finding:
    """A headline says so if it is about pooled runs, or answers a question that was asked afterwards."""
    runs = results.circumstances.runs
    if not finding.headline:
        return finding
    if runs and (measure is results.measures[0] or measure.name == runs.together.measure):
        headline = f"{replication_headline(runs, finding.model)} {_opened(together(runs), finding.headline)}"
        reasons = list(finding.reasons)
        if finding.model in runs.together.models:
            reasons += replication_sentences(runs, finding.model)
        finding = replace(finding, headline=headline, reasons=reasons)
    return replace(finding, headline=_opened(AFTERWARDS, finding.headline)) if results.planned else finding


def _opened(opening: str, headline: str) -> str:
    """One colon is enough for a sentence."""
    return f"{opening} – {headline}" if ":" in headline else f"{opening}: {headline}"


def _of_measure(results: Results, measure: MeasureResults) -> list[Finding]:
    shares = results.shares_with(measure)
    if not shares or measure is not shares[0] or (results.needs_deciding and measure is results.measures[0]):
        return _findings_on(results, measure)
    by_share = [_findings_on(results, share) for share in shares if share is measure or share.trials["score"].any()]
    return [_of_all_shares(findings, measure) for findings in zip(*by_share, strict=False)]


def _of_all_shares(findings: Sequence[Finding], first: MeasureResults) -> Finding:
    """One model's. Of two categories, what is said of one is all that there is to say."""
    findings = findings[:1] if len(findings) == 2 else findings
    telling = [finding for finding in findings if any(claim.leads for claim in finding.claims)] or findings[:1]
    if first.analysis.setting.question.has_margin:  # the shares are alike only if each is
        telling = list(findings)
    tests = [outcomes.joint_test(test) for test in first.joint_tests if test.model == findings[0].model]
    for finding in findings:
        tests += finding.tests
    return replace(telling[0], headline=" ".join(finding.headline for finding in telling), tests=tests)


def _findings_on(results: Results, measure: MeasureResults) -> list[Finding]:
    analysis = measure.evidence.as_people_have_it.analysis
    claims = results.claims_on(measure)
    writer = _Writer(results, measure, analysis)
    found = [writer.finding(model, [claim for claim in claims if claim.model == model]) for model in analysis.models]
    if analysis.setting.across_models and analysis.effects and analysis.effects[0].n:
        found.append(Finding("", tests=[writer.prefix + effects.across_models(analysis.effects[0], analysis)]))
    if analysis.between_models and analysis.between_models.n:
        found.append(writer.shared(analysis.between_models, claims))
    return found


def shared_first(findings: Sequence[Finding]) -> list[Finding]:
    """In the order for reading."""
    return sorted(findings, key=lambda finding: not finding.is_shared)


def between_models_untested(findings: Sequence[Finding], analysis: Analysis) -> str:
    """For under verdicts that are not alike. A clear result beside an unclear one is no difference between them."""
    is_tested = analysis.between_models is not None or analysis.setting.across_models
    verdicts = {finding.headline for finding in findings if finding.headline}
    if is_tested or len(verdicts) < 2 or len(analysis.variants) < 2:
        return ""
    return "Whether the models differ in this was not tested."


def so_far(headline: str, results: Results) -> str:
    """The headline as it may be shown while the run still goes."""
    return f"So far: {headline}" if results.provisional and headline else headline


def one_headline(findings: Sequence[Finding]) -> str:
    """Models that come out alike share a sentence."""
    for finding in findings:
        if finding.is_shared:
            return finding.headline
    models: dict[str, list[str]] = {}
    for finding in findings:
        if finding.headline:
            models.setdefault(finding.headline, []).append(finding.model)
    if len(models) <= 1 and sum(map(len, models.values())) == sum(bool(finding.model) for finding in findings):
        return next(iter(models), "")
    return "\n".join(f"{listing(names)}: {headline}" if any(names) else headline for headline, names in models.items())


class _Writer:
    def __init__(self, results: Results, measure: MeasureResults, analysis: Analysis) -> None:
        self._results = results
        self._analysis = analysis
        self._pairs = measure.evidence.as_people_have_it.pairs
        self._is_deciding = results.needs_deciding and measure is results.measures[0]
        is_main = results.measures[0] in (measure, *results.shares_with(measure))
        self._is_of_main_outcome = is_main and outcomes.has_no_right_answer(analysis)
        plan = results.plan
        is_named = plan is not None and (results.has_more_to_weigh or plan.own_measure() is None)
        name = f"“{analysis.measure}”" if is_named else ""
        if analysis.setting.is_after_follow_ups:
            name = f"“{analysis.measure}” after the last follow-up"
        self.prefix = f"On {name}: " if name else ""
        self._words = question_words(analysis, f" on {name}" if name else "", self._is_deciding)

    def finding(self, model: str, claims: Sequence[Claim]) -> Finding:
        analysis = self._analysis
        tests = [self.prefix + test for test in self._tests(model, claims)]
        claims = sorted(filter(_has_something_to_say, claims), key=self._rank)
        if not claims:
            return Finding(model, figures=tests[0], tests=tests)
        reasons = [reason for claim in claims for reason in self._reasons(claim)]
        costs = self._costs(model)
        elsewhere = outcomes.elsewhere(self._results, model) if self._is_of_main_outcome else ""
        reasons = list(dict.fromkeys(filter(None, [*reasons, costs])))
        besides = [*self._other_problems(claims[0]), *self._rules(claims[0]), costs, elsewhere]
        figures = " ".join(filter(None, [self._figures(claims[0], tests), *besides]))
        headline = self._words.headline(claims, self._narrowed(claims))
        headline = " ".join([self._qualified(headline, claims), *self._advice(claims), *self._caveats(claims[0])])
        return Finding(model, headline, figures, reasons, tests, scope(analysis, model), claims)

    def shared(self, between: Effect, claims: Sequence[Claim]) -> Finding:
        """What spoils one model's curve could make it differ from the others' too."""
        doubted = dict.fromkeys(claim.model for claim in claims if claim.objection)
        if doubted:
            return Finding("", tests=[f"Whether the models differ is open, as a check failed for {listing(doubted)}."])
        tests = [self.prefix + test for test in effects.effects_in_words([between], self._analysis)]
        headline = self._words.shared_headline(claims)
        headline = headline and self._qualified(headline, claims)
        return Finding("", headline, tests[0], tests=tests, is_shared=bool(headline), models_differ=between.found)

    def _rank(self, claim: Claim) -> tuple[object, ...]:
        if not isinstance(claim, PairClaim):
            return not claim.stands, claim.objection is None
        p = claim.main.comparison.p
        if self._is_deciding:
            place = _LEADING.index(claim.verdict) if claim.verdict in _LEADING else len(_LEADING)
            is_broken = claim.verdict is Verdict.BREAKS_A_RULE
            is_of_the_log = claim.variant in self._analysis.setting.recorded  # the decision is among the prompts
            return is_of_the_log, place, is_broken, claim.objection is None, -claim.main.gain
        return claim.objection is None, not claim.finds_a_difference, 1 if p is None else p

    def _narrowed(self, claims: Sequence[Claim]) -> str:
        for claim in claims:
            problem = claim.gravest_problem if claim is claims[0] else claim.objection
            if problem:
                return words_for(problem, claim, self._analysis).headline
        return ""

    def _qualified(self, headline: str, claims: Sequence[Claim]) -> str:
        """By each kind of challenge that failed and left its claim in place."""
        told = [claim for claim in claims if claim.stands] or claims
        failed = {}
        for claim in told:
            for challenge in claim.challenges:
                if not challenge.held and not challenge.leaves and claim.objection is None:
                    failed[type(challenge)] = words_for(challenge, claim, self._analysis)
        for words in failed.values():
            if words.qualifies_a_decision or not self._is_deciding:
                headline = words.qualified(headline)
        return headline

    def _advice(self, claims: Sequence[Claim]) -> list[str]:
        """Nobody can be told to keep a log, or a model that is going."""
        setting = self._analysis.setting
        claim = claims[0]
        problem = claim.gravest_problem
        if not self._is_deciding or not problem or setting.going or set(setting.recorded) & set(claim.variants):
            return []
        if all(isinstance(other, PairClaim) and other.verdict in _LOSING for other in claims):
            return []  # the headline opens with it
        advice = words_for(problem, claim, self._analysis).advice
        return [advice] if advice else []

    def _other_problems(self, claim: Claim) -> list[str]:
        """The gravest gives the headline, but mending that one alone would not be enough."""
        others = claim.problems[1:]
        if any(WORDS[type(challenge)].hides_the_difference for challenge in claim.problems):
            others = tuple(challenge for challenge in others if not isinstance(challenge, HarmedGroup))
        return [words_for(challenge, claim, self._analysis).result for challenge in others]

    def _caveats(self, claim: Claim) -> list[str]:
        """What comes with a variant that is recommended, although no score counts against it."""
        plan = self._results.plan
        if not self._is_deciding or not isinstance(claim, PairClaim) or not claim.favourite or claim.objection:
            return []
        if claim.variant in self._analysis.setting.recorded:
            return []
        caveats = [words_for(challenge, claim, self._analysis).caveat for challenge in claim.challenges]
        said = list(filter(None, caveats))
        if plan and self._compares_prompts(claim):
            by_name = {variant.name: variant.template for variant in plan.variants}
            lost = lost_rules(by_name[claim.baseline], by_name[claim.variant])
            if plan.sealing and plan.sealing.dropped:
                said.append(f"Mind that it drops {count(len(plan.sealing.dropped), 'part')} of {claim.baseline}.")
            elif dropped := [loss.rule for loss in lost if loss.new_wording is None]:
                first = "the rule" if len(dropped) == 1 else f"{len(dropped):,} rules, among them"
                said.append(f"Mind that {claim.variant} drops {first} “{first_words(dropped[0], 80)}”")
        return said

    def _figures(self, claim: Claim, tests: Sequence[str]) -> str:
        problem = claim.gravest_problem and words_for(claim.gravest_problem, claim, self._analysis)
        if problem and problem.gives_the_figures:
            return problem.result
        if isinstance(claim, PairClaim) and (not claim.main.comparison.n or _has_no_mean(claim)):
            return self._reasons(claim)[0]
        return self._words.figures(claim) or next(iter(tests), "")

    def _rules(self, claim: Claim) -> list[str]:
        """An owner must not have to look for these in the scorecard."""
        if not self._is_deciding or not isinstance(claim, PairClaim):
            return []
        return ["" if claim.objection else pairs.rule_mended(claim), pairs.rule_broken_by_both(claim)]

    def _reasons(self, claim: Claim) -> list[str]:
        met = [words_for(challenge, claim, self._analysis) for challenge in claim.challenges]
        said = [words.result for words in met if words.is_a_reason]
        if not isinstance(claim, PairClaim) or not self._is_deciding:
            return said
        if not _has_no_mean(claim):
            said.insert(0, f"{pairs.on_main(claim)} {pairs.other_gains(claim)}".strip())
        return [*said, pairs.rule_broken_by_both(claim), *self._lost_rules(claim)]

    def _lost_rules(self, claim: PairClaim) -> list[str]:
        plan = self._results.plan
        if plan is None or not self._compares_prompts(claim) or claim.favourite is None:
            return []
        if plan.sealing and plan.sealing.dropped:
            parts = [text.rstrip(".") for text in plan.sealing.dropped]
            return [f"{claim.variant} drops {count(len(parts), 'part')}: {quoted(parts, length=60)}."]
        by_name = {variant.name: variant for variant in plan.variants}
        return lost_rules_in_words(by_name[claim.variant], by_name[claim.baseline])

    def _compares_prompts(self, claim: PairClaim) -> bool:
        setting = self._analysis.setting
        if setting.across_models or not set(setting.recorded).isdisjoint(claim.variants):
            return False
        plan = self._results.plan
        by_name = {variant.name: variant for variant in plan.variants} if plan else {}
        return not (by_name and differ_in_language(by_name[claim.variant], by_name[claim.baseline]))

    def _tests(self, model: str, claims: Sequence[Claim]) -> list[str]:
        analysis = self._analysis
        if analysis.setting.question.asks_for_effects:
            tested = [effect for effect in analysis.effects if effect.model == model]
            return effects.effects_in_words(tested, analysis, claims)
        own = [comparison for comparison in analysis.comparisons if comparison.model == model]
        own.sort(key=lambda comparison: (comparison.p is None, comparison.p, -abs(comparison.difference or 0)))
        said = []
        for comparison in own:
            about = [claim for claim in claims if {comparison.variant, comparison.baseline} <= set(claim.variants)]
            if any(map(_has_no_mean, about)):
                continue
            is_in_doubt = any(claim.is_in_doubt for claim in about)
            in_words = comparisons.observed if is_in_doubt else comparisons.sentence
            said.append(in_words(comparison, analysis, self._pairs.get((model, comparison.variant))))
        return said if own else [comparisons.alone(analysis, model)]

    def _costs(self, variant: str) -> str:
        """Between models, the price is part of the decision."""
        from workbench.analysis.second_views.breakdowns import averages

        if not self._is_deciding or not self._results.compares_models or "cost" not in self._results.trials:
            return ""
        prices = [price for price in averages(self._results.trials, "cost") if price.model == variant]
        if len(prices) < 2 or not any(price.value for price in prices):
            return ""
        costs = [f"{money(1000 * price.value)} from {price.variant}" for price in prices]
        return f"1,000 replies cost {', '.join(costs)}."


def _has_something_to_say(claim: Claim) -> bool:
    if not isinstance(claim, PairClaim):
        return True
    return claim.objection is not None or any(standing.comparison.n for standing in (claim.main, *claim.others))


def _has_no_mean(claim: Claim) -> bool:
    """Whether its difference must not even be quoted."""
    return claim.objection is not None and WORDS[type(claim.objection)].hides_the_difference
