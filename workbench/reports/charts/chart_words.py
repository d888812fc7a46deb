"""The phrases that the titles and captions of charts share. They hold no term of statistics."""

from workbench.analysis.analysis import Analysis
from workbench.analysis.second_views.pairs import Pairs
from workbench.system.text.phrases import count

TIES = "Ties are shared evenly between the two."


def measure_title(analysis: Analysis) -> str:
    if analysis.setting.is_after_follow_ups:
        return f"{analysis.measure} after the last follow-up"
    return analysis.measure


def compared(analysis: Analysis) -> str:
    """What stands side by side. A variant is one wording, unless it is a family of them."""
    return analysis.setting.compared if analysis.wordings or analysis.setting.across_models else "wording"


def reference(analysis: Analysis) -> str:
    """What a difference is from. The baseline of a preference has no score of its own."""
    return f"a draw with {analysis.baseline}" if analysis.setting.baseline_is_a_draw else analysis.baseline


def size_text(n: int, analysis: Analysis) -> str:
    """For beside a mark."""
    setting = analysis.setting
    if not setting.is_an_owners:
        return f"n = {n:,}"
    return count(n, "reply", "replies") if setting.fixed_items else count(n, setting.item)


def items_heading(analysis: Analysis) -> str:
    return f"{analysis.setting.item.capitalize()}s"


def pairs_text(pairs: Pairs) -> str:
    return f"won {pairs.wins:,}, tied {pairs.ties:,}, lost {pairs.losses:,}"


def about_whiskers(analysis: Analysis, of: str = "figure") -> str:
    looks = f" however often {analysis.setting.item}s were added" if analysis.setting.sequential else ""
    if analysis.setting.is_an_owners:
        return f"The true {of} lies somewhere along the thin line, with 95% confidence{looks}."
    return f"Whiskers show where the true {of} lies, with 95% confidence{looks}; n counts {analysis.setting.counted}."
