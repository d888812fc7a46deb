"""Which test each printed p-value comes from. It is read off the results, so the method cannot name another."""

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


def named_tests(analyses: Sequence[Analysis]) -> list[str]:
    """A sentence for each test that was used. The measures are named only where they have different tests."""
    subjects: dict[tuple[str, ...], dict[str, list[str]]] = {}  # by tests, then by what they tested: the measures
    for analysis in analyses:
        tests: list[Comparison | Effect] = [*analysis.effects, *analysis.comparisons]
        alike: dict[tuple[str, str], list[Comparison | Effect]] = {}
        for test in tests:
            if test.p is not None:
                alike.setdefault((test.test, _subject(test)), []).append(test)
        for (name, subject), made in alike.items():
            subjects.setdefault((name, *second_tests(made)), {}).setdefault(subject, []).append(analysis.measure)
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
    return said


def second_tests(tests: Sequence[Comparison | Effect]) -> list[str]:
    """Those that were run beside a test over wordings or clusters, and at least once gave the larger p."""
    grouped = (test for test in tests if test.units.wordings or test.units.clusters)
    names = {source_of_p(test) for test in grouped if test.statistic and test.statistic.overruled_by}
    return sorted(name for name in names if not name.startswith("anytime-valid"))  # that is the same test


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
