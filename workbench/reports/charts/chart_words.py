"""The phrases that the titles and captions of charts share. They hold no term of statistics."""

from workbench.analysis.analysis import Analysis

TIES = "Ties are shared evenly between the two."


def measure_title(analysis: Analysis) -> str:
    if analysis.setting.is_after_follow_ups:
        return f"{analysis.measure} after the last follow-up"
    return analysis.measure


def compared(analysis: Analysis) -> str:
    """What stands side by side. A variant is one wording, unless it is a family of them."""
    return analysis.setting.compared if analysis.wordings or analysis.setting.across_models else "wording"


def about_whiskers(analysis: Analysis, of: str = "figure") -> str:
    looks = " however often items were added" if analysis.setting.sequential else ""
    return f"Whiskers show where the true {of} lies, with 95% confidence{looks}; n counts {analysis.setting.counted}."
