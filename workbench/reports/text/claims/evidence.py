"""What a test rests on and how far it reaches, in words."""

from collections import Counter

from workbench.analysis.analysis import Analysis
from workbench.analysis.stats.sample_size import about, items_needed
from workbench.analysis.values import Comparison, Effect, Interval
from workbench.system.text.phrases import count, listing, p_is

MORE_WORDINGS = "More wordings, as well as more items, would narrow that."
_NAMED = 4


def basis(test: Comparison | Effect, cluster: str = "cluster", item: str = "item") -> str:
    """`cluster` is the word for items that belong together."""
    if test.units.are_replies:
        return f"{count(test.n, 'reply', 'replies')} to each"
    items = count(test.n, item)
    return f"{items} in {count(test.units.clusters, cluster)}" if test.units.clusters else items


def p_in_words(effect: Effect, analysis: Analysis) -> str:
    return f"{analysis.p_name} {p_is(effect.p_adjusted or 0)}, {basis(effect)}"


def either_way(interval: Interval, analysis: Analysis) -> str:
    """How far an interval that holds zero reaches. An end that lies at zero is not worth a word."""
    scale = analysis.scale
    side = analysis.setting.side
    low, high = interval
    if scale.is_nothing(low):
        return f"up to {scale.amount(high)} {side(1)}"
    if scale.is_nothing(high):
        return f"up to {scale.amount(-low)} {side(-1)}"
    return f"up to {scale.amount(-low)} {side(-1)} or {scale.points(high)} {side(1)}"


def scope(analysis: Analysis, model: str) -> str:
    """One wording a variant shows something about those wordings, and a family shows something about its idea."""
    if analysis.setting.across_models:
        return ""
    sizes = Counter(wording.variant for wording in analysis.wordings if wording.model == model)
    tested = [name for name in analysis.setting.order or analysis.variants if name not in analysis.setting.recorded]
    single = [name for name in tested if sizes[name] < 2 and name not in analysis.setting.worded_by_item]
    several = sorted(sizes[name] for name in tested if sizes[name] > 1)
    if len(single) == len(tested):
        return "This is only about these particular wordings, not about such wordings in general."
    if not several:
        said = "Each item was worded by itself, so this is about the idea as those texts express it."
    else:
        number = f"{several[0]:,}" if several[0] == several[-1] else f"{several[0]:,} to {several[-1]:,}"
        said = f"With {number} wordings to a variant, this is about the idea behind them, not about one sentence."
        if rotated := analysis.setting.rotated:
            said = f"With {number} values of “{rotated}” to a variant, this is about such values, not about any one."
    if single:
        named = listing([*single[:_NAMED], "others"][: len(single)])
        said += f" For {named} it is about one wording only."
    return said


def way_on(comparison: Comparison, analysis: Analysis) -> str:
    """What would settle an open comparison."""
    if comparison.units.wordings and analysis.setting.rotated:
        setting = analysis.setting
        return f"More values of “{setting.rotated}”, as well as more {setting.counted}, would narrow that."
    if comparison.units.wordings:
        return MORE_WORDINGS
    share = analysis.setting.smallest
    scale = analysis.scale
    # One disagreement is added, so that a small pilot with none does not promise too much.
    disagreement = (comparison.disagreement * comparison.n + 1) / (comparison.n + 1) * comparison.units.inflation
    made = analysis.tested_together
    while (needed := about(items_needed(share, disagreement, made, sequential=True))) <= comparison.n:
        share /= 2
    counted = "replies to each" if comparison.units.are_replies else f"{analysis.setting.item}s in all"
    return f"About {needed:,} {counted} would settle a difference of {scale.amount(share * scale.span)}."
