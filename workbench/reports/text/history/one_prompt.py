"""The words for how one prompt, by itself, keeps its rules."""

from workbench.grading import Check
from workbench.runs.results import Results
from workbench.runs.results.failing import RuleTally, rule_tallies
from workbench.system.text.phrases import count, first_few, listing

_MOST_NAMED = 3
_UNSEEN = 3  # a failure this many times in n replies shows at least once, 19 times in 20


def one_prompt_in_words(results: Results) -> list[str]:
    """The headline, and then the details."""
    tallies = rule_tallies(results)
    broken = [tally for tally in tallies if tally.failed]
    kept = [tally for tally in tallies if tally.replies and not tally.failed]
    unscored = [f"“{tally.name}”" for tally in tallies if not tally.replies]
    said = []
    if broken:
        said.append(f"Your prompt fails {listing(map(_how_often, broken[:_MOST_NAMED]))}.")
        if len(broken) > _MOST_NAMED:
            said.append(f"It fails {count(len(broken) - _MOST_NAMED, 'other measure')} too.")
        if kept:
            said.append(f"No reply failed {first_few((f'“{tally.name}”' for tally in kept), 2)}.")
    elif kept:
        fewest = min(tally.replies for tally in kept)
        which = f"“{kept[0].name}”" if len(kept) == 1 else f"any of the {len(kept):,} measures that were checked"
        said.append(f"No reply failed {which}.")
        rarest = fewest // _UNSEEN
        unseen = f"a failure that comes once in {rarest:,} or less often" if rarest > 1 else "even a common failure"
        said.append(f"With {count(fewest, 'reply', 'replies')}, {unseen} could go unseen.")
    said += _averages(results)
    if unscored:
        said.append(f"No reply has a score on {first_few(unscored, 2)}.")
    failed_calls = max(measure.counts["failed"] for measure in results.measures)
    if failed_calls:
        said.append(f"{count(failed_calls, 'reply', 'replies')} could not be had or scored.")
    return said or ["No reply has a score yet."]


def _how_often(tally: RuleTally) -> str:
    return f"“{tally.name}” in {tally.failed:,} of {count(tally.replies, 'reply', 'replies')}"


def _averages(results: Results) -> list[str]:
    said = []
    for scored in results.measures:
        measure = scored.rated.measure if scored.rated and not scored.rated.is_second_opinion else None
        is_tallied = isinstance(measure, Check) and measure.failing_score is not None
        scores = scored.trials["score"].dropna()
        if measure and not measure.against_baseline and not is_tallied and len(scores):
            said.append(f"“{scored.name}” averages {scored.analysis.scale.mean(float(scores.mean()))}.")
    return said
