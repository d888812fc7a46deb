"""The decision in words, with no term of statistics."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.decision import Decision, Evidence, Failures, Standing, Verdict
from workbench.analysis.pairs import Pairs
from workbench.system.phrasing import count, listing

_LOSSES = {Verdict.WORSE, Verdict.BREAKS_A_RULE}


@dataclass(frozen=True, slots=True)
class Advice:
    """For one model."""

    model: str
    headline: str
    sentences: list[str]  # one for each variant
    is_clear: bool


def advice(decisions: Sequence[Decision]) -> list[Advice]:
    by_model: dict[str, list[Decision]] = {}
    for decision in decisions:
        if any(each.comparison.n for each in (decision.main, *decision.others)):
            by_model.setdefault(decision.main.comparison.model, []).append(decision)
    return [
        Advice(model, _headline(own), list(map(_reasons, own)), any(each.verdict != Verdict.UNCLEAR for each in own))
        for model, own in by_model.items()
    ]


def _headline(decisions: Sequence[Decision]) -> str:
    def named(verdict: Verdict) -> list[str]:
        return [each.main.comparison.variant for each in decisions if each.verdict is verdict]

    baseline = decisions[0].main.comparison.baseline
    better = named(Verdict.BETTER)
    if len(better) == 1:
        return f"Use {better[0]}."
    if better:
        return f"Use {listing(better, 'or')}: each is better than {baseline}."
    if all(each.verdict in _LOSSES for each in decisions):
        return f"Keep {baseline}."
    if no_worse := named(Verdict.NO_WORSE):
        return f"{listing(no_worse, 'or')} will do as well as {baseline}."
    if mixed := named(Verdict.MIXED):
        return f"A trade-off: look before you switch to {listing(mixed, 'or')}."
    return f"No clear reason yet to leave {baseline}."


def _reasons(decision: Decision) -> str:
    main = decision.main
    variant = main.comparison.variant
    drawbacks = [each for each in decision.others if each.breaks_rule or each.is_worse or each.fails_anew]
    gains = [each for each in decision.others if each.is_better]
    said = [f"{variant} {_on_main(main)}."]
    if drawbacks:
        opening = "It also" if main.is_worse or main.breaks_rule else "But it"
        said.append(f"{opening} {_on_other(drawbacks[0])}.")
        said += (f"It also {_on_other(each)}." for each in drawbacks[1:])
    if unchecked := [f"“{each.measure}”" for each in (main, *decision.others) if each.is_unchecked]:
        said.append(f"Too many of its replies have no score on {listing(unchecked)} to say that it keeps the rules.")
    if gains:
        said.append(f"It is clearly better on {listing(f'“{each.measure}”' for each in gains)}.")
    return " ".join(said)


def by_order_warnings(evidence: Evidence) -> dict[tuple[str, str], str]:
    """By model and variant."""
    return {
        (model, variant): f"For {variant}, {_order_decided(evidence.judge, pairs)}. Choose a stronger judge."
        for (model, variant), pairs in evidence.pairs.items()
        if pairs.mostly_by_order
    }


def _order_decided(judge: str, pairs: Pairs) -> str:
    share = f"{pairs.by_order:,} of {count(pairs.judged, 'pair')}"
    return f"the judge, {judge}, went by the order of the two replies alone in {share}"


def _on_main(main: Standing) -> str:
    if not main.comparison.n:
        return f"has no scores on “{main.measure}”" + (" from the judge" if main.evidence.judge else "")
    if main.pairs and main.is_by_order:
        return f"cannot be judged on “{main.measure}”: {_order_decided(main.evidence.judge, main.pairs)}"
    if main.pairs:
        return _preferred(main)
    if main.breaks_rule:
        return _on_other(main)
    comparison = main.comparison
    setting = main.evidence.analysis.setting
    on_measure = f"on “{main.measure}” ({_means(main)})"
    if comparison.found:
        said = f"is clearly {setting.side(comparison.difference or 0)} {on_measure}"
    elif main.rules_out_a_loss:
        said = f"is no worse {on_measure}"
    elif comparison.interval and comparison.interval.low < 0 < comparison.interval.high:
        low, high = comparison.interval
        scale = setting.scale
        possible = f"{scale.amount(-low)} {setting.side(low)} or {scale.points(high)} {setting.side(high)}"
        said = f"is not clearly different {on_measure}: it could be up to {possible}"
    else:
        said = f"looks {setting.side(comparison.difference or 0)} {on_measure}, but that could be luck"
    return f"{said}, and {_failing(main)}" if main.fails_anew else said


def _preferred(standing: Standing) -> str:
    """A tie counts half, so the two sides' shares add up to all cases."""
    comparison = standing.comparison
    share = 0.5 + (comparison.difference or 0)
    only = "only " if standing.is_worse else ""
    said = f"is preferred in {only}{share:.0%} of cases on “{standing.measure}”"
    if (pairs := standing.pairs) and pairs.ties:
        said += f" if ties count half (it wins {pairs.wins:,}, ties {pairs.ties:,} and loses {pairs.losses:,})"
    if comparison.found or comparison.interval is None:
        return said
    low, high = (min(1, max(0, 0.5 + end)) for end in comparison.interval)
    if standing.rules_out_a_loss:
        return f"{said}, and is very unlikely to be under {low:.0%}"
    return f"{said}, but over many more inputs that could be anywhere from {low:.0%} to {high:.0%}"


def _on_other(standing: Standing) -> str:
    if standing.pairs:
        return _preferred(standing)
    if standing.evidence.failures:
        return _failing(standing)
    return f"is clearly worse on “{standing.measure}” ({_means(standing)})"


def _failing(standing: Standing) -> str:
    own, baseline = standing.failures
    theirs = f"{baseline.failed:,}" if baseline.failed else "none"
    if baseline.failed and baseline.replies != own.replies:
        theirs = _share(baseline)
    return f"fails “{standing.measure}” in {_share(own)}, and {standing.comparison.baseline} in {theirs}"


def _share(failures: Failures) -> str:
    return f"{failures.failed:,} of {count(failures.replies, 'reply', 'replies')}"


def _means(standing: Standing) -> str:
    analysis = standing.evidence.analysis
    comparison = standing.comparison
    own = analysis.cell(comparison.model, comparison.variant).mean or 0
    baseline = analysis.cell(comparison.model, comparison.baseline).mean or 0
    return f"{analysis.scale.mean(own)} against {analysis.scale.mean(baseline)} for {comparison.baseline}"
