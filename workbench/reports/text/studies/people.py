"""What people's ratings show, in sentences."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from workbench.people.foreword import exclusions_in_words
from workbench.runs.results import MeasureResults
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count

if TYPE_CHECKING:
    from workbench.analysis.second_views.people import CheckByPeople, Checked
    from workbench.analysis.stats.agreement import Agreement

# Krippendorff's own bounds for relying on data, and for drawing tentative conclusions.
_GOOD = 0.8
_FAIR = 0.667
_FEWEST_REPLIES = 15
_OFTEN = 0.8


def people_statement(measure: MeasureResults, *, is_plain: bool = False) -> tuple[str, list[str]]:
    """A headline, which may be empty, and the sentences under it. Plain ones have no term of statistics."""
    check = measure.people
    raters = measure.raters
    sentences = [_corrected(checked, measure, is_plain) for checked in check.checked] if check else []
    if raters and raters.agreement:
        sentences.append(_agreement("People gave the same score as each other", raters.agreement, is_plain))
    if check and check.with_judge:
        sentences.append(_agreement(f"People gave the same score as {measure.grader}", check.with_judge, is_plain))
    if raters and raters.ratings:
        sentences.append(f"{count(raters.people, 'person', 'people')} gave {count(raters.ratings, 'rating')}, blind.")
    if raters and (excluded := exclusions_in_words(raters.panel.people.values())):
        sentences.append(excluded)
    return people_headline(check, measure.grader) if check and check.checked else "", sentences


def people_methods(measure: MeasureResults) -> list[str]:
    raters = measure.raters
    said = []
    if raters and raters.ratings:
        rated = int(raters.means.dropna()["item"].nunique())
        part = f"{rated:,} items of " if rated < len(raters.panel.positions) else ""
        who = count(raters.people, "person", "people")
        said.append(
            f"For “{measure.name}”, {who} gave {count(raters.ratings, 'rating')} on "
            f"{part}a seeded random sample of {count(len(raters.panel.positions), 'item')}, in a shuffled order "
            "and with no wording, model or other verdict shown."
        )
        if raters.panel.labels:
            said.append(f"They were told: “{raters.panel.hint}”")
        said.append(exclusions_in_words(raters.panel.people.values()))
    if (raters and raters.agreement) or (measure.people and measure.people.with_judge):
        said.append("Agreement is alpha for interval data (Krippendorff, 2004), with a bootstrap interval over items.")
    if measure.people and measure.people.comparisons:
        said.append(
            f"Differences by {measure.grader} were corrected with people's scores by prediction-powered inference "
            "(Angelopoulos et al., 2023), with t intervals whose variance has a floor for small samples."
        )
    return list(filter(None, said))


def people_headline(check: "CheckByPeople", grader: str) -> str:
    """`grader` is "the judge" or the like."""
    done = [checked for checked in check.checked if checked.corrected]
    if check.overturns:
        return f"People's ratings contradict {grader}."
    if any(checked.judged.found and not (checked.corrected and checked.corrected.found) for checked in check.checked):
        return f"People's ratings do not yet confirm what {grader} found."
    if any(checked.judged.found for checked in done):
        return f"People's ratings confirm what {grader} found."
    return "People's ratings show no clear difference either." if done else "People have rated too little so far."


def _corrected(checked: "Checked", measure: MeasureResults, is_plain: bool) -> str:
    from workbench.analysis.stats.correction import FEWEST_ITEMS

    analysis = measure.analysis
    judged = checked.judged
    own = checked.corrected
    scale = analysis.scale
    item = analysis.setting.item
    whose = f"With {judged.model}, " if len(analysis.models) > 1 else ""
    if own is None or own.difference is None or own.interval is None:
        return (
            f"{whose}{judged.variant} and {judged.baseline} are both rated on {count(checked.rated, item)}. "
            f"A corrected finding needs {FEWEST_ITEMS}."
        )
    within = "very likely" if is_plain else "95% confidence interval"
    gap = "the same as" if scale.is_nothing(own.difference) else _gap(scale.amount, own.difference)
    by_judge = judged.difference or 0
    alone = "the same" if scale.is_nothing(by_judge) else _gap(scale.points, by_judge)
    other = own.baseline
    if analysis.setting.baseline_is_a_draw and other == analysis.baseline:
        other = f"a draw with {other}"
    return (
        f"{whose}{own.variant} scores {gap} {other} as corrected by people "
        f"({within} {scale.points(own.interval.low)} to {scale.points(own.interval.high)}, "
        f"{count(own.n, f'rated {item}')}). {_how_sure(checked, item)} "
        f"By {measure.grader} alone it is {alone}."
    )


def _gap(spell: Callable[[float], str], difference: float) -> str:
    return f"{spell(abs(difference))} {'above' if difference > 0 else 'below'}"


def _how_sure(checked: "Checked", item: str) -> str:
    own = checked.corrected
    assert own and own.interval
    if own.found:
        return "That is unlikely to be chance."
    if checked.to_settle is None:
        return f"That could be chance, and rating every {item} of this run would probably not settle it."
    if checked.to_settle > checked.rated:
        more = count(checked.to_settle - checked.rated, f"more rated {item}")
        return f"That could be chance. If the figures hold, about {more} would settle it."
    if own.interval.holds_zero:
        return "Any difference is too small to matter."
    return "Among so many comparisons, that could be chance."


def _agreement(who: str, found: "Agreement", is_plain: bool) -> str:
    said = f"{who} for {percent(found.same)} of {count(found.replies, 'reply', 'replies')}."
    if found.replies < _FEWEST_REPLIES:
        return f"{said} That is too few to say how well they agree."
    if found.alpha is None:
        return f"{said} The scores vary too little for a measure of agreement."
    if found.alpha >= _FAIR:
        how = f"That is {'good' if found.alpha >= _GOOD else 'fair'} agreement"
    elif found.interval and found.interval.high < 0:
        how = "They mostly take opposite sides"
    elif found.same >= _OFTEN:
        how = "Most replies got one score, so much of that is chance"
    else:
        how = "That is poor agreement"
    if is_plain:
        return f"{said} {how}."
    interval = ""
    if found.interval:
        interval = f", 95% confidence interval {found.interval.low:z.2f} to {found.interval.high:z.2f}"
    return f"{said} {how} (Krippendorff's alpha {found.alpha:z.2f}{interval}).".replace("-", "−")
