"""The tests behind each printed p-value. They are read off the results, so the method names all that were run."""

from collections.abc import Sequence

from workbench.analysis.analysis import Analysis
from workbench.analysis.stats import contrasts
from workbench.analysis.stats.significance import DRAWS
from workbench.analysis.values import Comparison, Effect, EffectKind
from workbench.reports.text.claims.effects import EFFECT_WORDS
from workbench.system.text.phrases import listing

_IN_FULL = {
    contrasts.MCNEMAR: "the exact McNemar test (McNemar, 1947), with 95% score intervals (Tango, 1998)",
    contrasts.SIGN_FLIP: f"the paired permutation test ({DRAWS:,} seeded draws), with paired 95% t intervals that "
    "are widened when few items differ",
    contrasts.CLUSTER_FLIP: f"the paired permutation test by cluster ({DRAWS:,} seeded draws)",
    contrasts.SHUFFLE: "the joint permutation test, which permutes the conditions within items or clusters",
    contrasts.BETTING: "the betting test",
}
_OVERRULING = {contrasts.MCNEMAR: "exact McNemar test", contrasts.F_TEST: "unblocked F test"}
_ALL_OF_A_KIND = {EffectKind.SIMPLE: "the simple effects", EffectKind.EQUIVALENCE: "equivalence"}
_T_TEST_DECIDES = (
    "Where a paired permutation test found a difference but its interval held zero, a paired t test decided: if that "
    "found none its p-value is reported, and otherwise the interval was drawn in."
)
_FLOOR_OF_F = "An F test over items was allowed no p-value below the chance that all of them lean the same way."


def named_tests(analyses: Sequence[Analysis]) -> list[str]:
    """A sentence for each test that was used. The measures are named only where they have different tests."""
    subjects: dict[tuple[str, ...], dict[str, list[str]]] = {}  # by tests, then by what they tested: the measures
    for analysis in analyses:
        for test in _made(analysis):
            measures_of = subjects.setdefault((test.test, *second_tests([test])), {})
            measures_of.setdefault(_subject(test), []).append(analysis.measure)
    said = []
    for (name, *seconds), own in subjects.items():
        measures = dict.fromkeys(measure for measures in own.values() for measure in measures)
        on = f" on {listing(f'“{measure}”' for measure in measures)}" if len(measures) < len(analyses) else ""
        how = f"p-values come from {_in_full(name)}"
        if seconds:
            many, larger = ("two", "larger") if len(seconds) == 1 else ("several", "largest")
            every = listing([_in_full(name), *(f"the {second}" for second in seconds)])
            how = f"{many} tests were run and the {larger} p-value is reported: {every}"
        said.append(f"For {listing(own)}{on}, {how}.")
    return said + _safeguards([test for analysis in analyses for test in _made(analysis)])


def _made(analysis: Analysis) -> list[Comparison | Effect]:
    tests: list[Comparison | Effect] = [*analysis.effects, *analysis.comparisons]
    return [test for test in tests if test.p is not None]


def _safeguards(tests: Sequence[Comparison | Effect]) -> list[str]:
    """The steps that belong to these tests, whether or not they changed a p-value."""
    said = []
    run = set()
    has_f_over_items = False
    for test in tests:
        if test.test != contrasts.BETTING:
            run.update([test.test, *_also_run(test)])
        is_plain_f = test.test == contrasts.F_TEST and not test.units.wordings
        has_f_over_items = has_f_over_items or is_plain_f or contrasts.F_TEST in _also_run(test)
    if run & {contrasts.SIGN_FLIP, contrasts.CLUSTER_FLIP}:
        said.append(_T_TEST_DECIDES)
    if has_f_over_items:
        said.append(_FLOOR_OF_F)
    return said


def second_tests(tests: Sequence[Comparison | Effect]) -> list[str]:
    """Those that were run beside the named ones, whichever gave the larger p."""
    return sorted({_OVERRULING.get(name, name) for test in tests for name in _also_run(test)})


def _also_run(test: Comparison | Effect) -> tuple[str, ...]:
    return test.statistic.also_run if test.statistic else ()


def source_of_p(test: Comparison | Effect) -> str:
    """The test that gave a p-value which is not its statistic's."""
    other = test.statistic.overruled_by if test.statistic else ""
    return _OVERRULING.get(other, other) or test.test


def _subject(test: Comparison | Effect) -> str:
    if isinstance(test, Comparison):
        return "the paired comparisons"
    if test.kind in _ALL_OF_A_KIND:
        return _ALL_OF_A_KIND[test.kind]
    subject = EFFECT_WORDS[test.kind].subject
    return f"the {subject.format(test.name) if test.factors else subject.partition(',')[0]}"


def _in_full(name: str) -> str:
    return _IN_FULL.get(name) or (name if name.startswith(("Welch", "two ")) else f"the {name}")
