"""Simulated comparisons of two prompts on 80 inputs, by a judge's preference and some rules."""

from tests.support.claims import check_of, evidence_of, results_of
from tests.support.simulations.trials import trials_of
from workbench.analysis.setting import Setting
from workbench.grading.case import Case
from workbench.grading.measures.preference import Preference

ITEMS = 80


def preference(random, merit=0.0, takes_first=0.1, ties=0.0):
    """`merit` is the rewrite's true lead. In a share of its calls the judge takes the first reply, whatever it is."""

    def verdict(lead):
        if random.random() < takes_first:
            return "[[A]]"
        return "[[A]]" if lead + random.normal(0, 0.5) > 0 else "[[B]]"

    scores = []
    for lead in random.normal(merit, 1, ITEMS):
        judgments = ["[[tie]]"] * 2 if random.random() < ties else [verdict(lead), verdict(-lead)]
        scores.append(Preference().read(Case(None, ["New"], ["Old"]), judgments))
    parsed = [each for score in scores for each in ("", score.parsed)]
    trials = trials_of([[0.5, score.value] for score in scores], turn=1, reply_words=20, parsed=parsed)
    return evidence_of(trials, Setting(measure="Preferred"), is_preference=True, is_opinion=True, judge="Judge")


def rule(random, baseline_breaks, variant_breaks):
    trials = trials_of(random.random((ITEMS, 2)) >= [baseline_breaks, variant_breaks])
    return check_of(trials, "Rule", must_pass=True)


def verdict_on(*measures):
    return results_of(*measures).decisions[0].verdict


def planted_regression(random):
    return verdict_on(preference(random, merit=1), rule(random, 0, 0.15))


def no_difference(random, rules=3, ties=0.0):
    return verdict_on(preference(random, ties=ties), *(rule(random, 0.2, 0.2) for _ in range(rules)))


def judge_takes_the_first(random):
    return verdict_on(preference(random, merit=1, takes_first=1), rule(random, 0, 0))


SITUATIONS = {
    "Truly preferred, and keeps the rule": lambda random: verdict_on(preference(random, merit=0.5), rule(random, 0, 0)),
    "Much preferred, but breaks in 15% of replies a rule that the baseline keeps": planted_regression,
    "No true difference; no rules": lambda random: no_difference(random, 0),
    "No true difference; three rules, which both break in 20% of replies": no_difference,
    "The same with eight rules, and a judge that nearly always ties": lambda random: no_difference(random, 8, 0.98),
    "Much preferred, but the judge always takes the first reply": judge_takes_the_first,
}
