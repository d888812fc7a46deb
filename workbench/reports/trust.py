"""What a finding rests on, in sentences for someone who asks whether to trust it."""

from workbench.runs.results import Results
from workbench.system.phrasing import count


def grounds(results: Results) -> list[str]:
    return [_amount(results), _scorer(results), _reach(results)]


def _amount(results: Results) -> str:
    counts = results.counts
    unscored = counts["failed"] + counts["unrated"] + counts["pending"]
    scored = count(sum(counts.values()) - unscored, "scored reply", "scored replies")
    left_out = f"Another {unscored:,} have no score, and are left out." if unscored else "None is left out."
    return f"It rests on {scored} to {count(results.items_asked, 'item')}. {left_out}"


def _scorer(results: Results) -> str:
    rated = results.shown.rated
    if rated is None:
        return "The scores come from your table. Tonebench cannot tell how they were made."
    if rated.measure.by_people:
        return "People gave the scores, without seeing which wording a reply came from."
    if rated.judge is None:
        return "A fixed rule gave the scores, in the same way for every wording."
    checked = "People have rated a sample as a check on it." if results.shown.people else "Nobody has checked it yet."
    return f"The model {rated.judge.label} gave the scores, as a judge. {checked}"


def _reach(results: Results) -> str:
    what = "wordings like these" if results.analysis.wordings else "these exact wordings"
    return f"It holds for {what}, on items like these, with the models that were asked. Other models may differ."
