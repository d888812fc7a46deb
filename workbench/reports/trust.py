"""What a finding rests on, in sentences for someone who asks whether to trust it."""

from collections.abc import Iterator

from workbench.runs.results import Results
from workbench.system.phrasing import count

_LUCK = "Luck is allowed for: a difference is called clear only if chance would give it in under 1 run of 20."
_NOTHING_FOUND = (
    "No difference was found, which does not show that there is none. With this many items a small one can be missed; "
    "the Finding says how large it might be."
)
NO_WARNING = (
    "Tonebench looked for failed, refused and unreadable replies, for guessing, and for unequal lengths. "
    "It found nothing worth a warning."
)


def grounds(results: Results) -> list[str]:
    said = [_amount(results), _LUCK, _scorer(results), *_habits_of_the_judge(results), _reach(results)]
    if results.analysis.comparisons and not any(finding.found for finding in results.findings):
        said.append(_NOTHING_FOUND)
    return said


def _amount(results: Results) -> str:
    scores = results.trials["score"]
    unscored = int(scores.isna().sum())
    scored = count(len(scores) - unscored, "scored reply", "scored replies")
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


def _habits_of_the_judge(results: Results) -> Iterator[str]:
    pairs = results.shown.evidence.pairs.values()
    if judged := sum(each.judged for each in pairs):
        yield (
            "The judge saw each pair of replies twice, in swapped order. In "
            f"{sum(each.by_order for each in pairs):,} of {count(judged, 'pair')} it went by the order, which is a tie."
        )
    if unequal := sum(each.unequal for each in pairs):
        yield (
            "Judges tend to favour long replies. Where one reply won and the lengths differed, it was the longer in "
            f"{sum(each.longer_won for each in pairs):,} of {unequal:,}."
        )


def _reach(results: Results) -> str:
    what = "wordings like these" if results.analysis.wordings else "these exact wordings"
    return f"It holds for {what}, on items like these, with the models that were asked. Other models may differ."
