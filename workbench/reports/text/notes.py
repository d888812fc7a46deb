"""Facts about a run that its reader should have. None of them can make a claim false: those are challenges."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.second_views import oddities
from workbench.analysis.second_views.doubtful_replies import refusals
from workbench.analysis.second_views.pairs import Pairing
from workbench.analysis.values import Direction
from workbench.chat import Finish
from workbench.experiments.checks.mistakes import few_clusters, few_wordings, unfilled_placeholders
from workbench.experiments.plan import Plan
from workbench.providers.notes import Reasons
from workbench.reports.text.checks import check_summaries
from workbench.reports.text.history.changes import alarms_in, is_of_one_prompt, is_one_prompt_checked
from workbench.reports.text.method.conversations import conversation_notes
from workbench.reports.text.method.materials import translations_in_words
from workbench.reports.text.questions import question_words
from workbench.reports.text.recorded import notes_on_the_log
from workbench.runs.results import MeasureResults, Results
from workbench.store import Run
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count, listing

_NOT_RATED_YET = "People alone score this measure, and nobody has rated a reply yet."
_MOST_NAMED = 5
_FEWEST_FOR_A_PATTERN = 3
_UNEVEN = 0.05
_OF_ONE = {
    "were refusals": "was a refusal",
    "were cut off at the token limit": "was cut off at the token limit",
    " These are left out of the scores.": " It is left out of the scores.",
    " These count as wrong.": " It counts as wrong.",
    " They were scored like any other reply.": " It was scored like any other reply.",
}


def warnings_on(results: Results) -> list[str]:
    """The challenges that changed a verdict, the notes, and then the challenges that only narrowed a claim."""
    grave: list[str] = []
    slight: list[str] = []
    for summary in check_summaries(results.claims, results.measures[0].analysis):
        if summary.failed:
            (grave if summary.failed.challenge.leaves else slight).extend(summary.sentences)
    return [*grave, *notes_on(results), *slight]


def notes_on(results: Results) -> list[str]:
    """By the measure that is shown."""
    shown = results.shown
    said = [_NOT_RATED_YET] if _waits_for_people(shown) else list(_about_the_scores(shown, results))
    said += results.about_the_table
    if not is_one_prompt_checked(results):
        said = alarms_in(results) + said
    if results.run and results.plan:
        said += _about_the_run(results.run, results.plan)
    if shown is results.measures[0]:
        for other in results.measures[1:]:
            said += (f"On “{other.name}”: {note}" for note in _about_another_measure(other, results))
    return said


def _waits_for_people(measure: MeasureResults) -> bool:
    return measure.evidence.is_of_a_sample and bool(measure.trials["score"].isna().all())


def _about_the_scores(measure: MeasureResults, results: Results) -> Iterator[str]:
    analysis = measure.analysis
    yield from _progress(measure.scored_turns)
    is_early = (measure.trials["status"] == "pending").mean() > 0.5  # too early to judge the design
    for model in analysis.models:
        trials = measure.evidence.of_model(model)
        notes = [*_without_a_score(trials), *_without_an_earlier_reply(trials), *_one_label(trials, analysis, model)]
        if not is_early and not is_of_one_prompt(results):
            notes += _no_room(analysis, model)
        yield from (f"{model}: {note}" if len(analysis.models) > 1 else note for note in notes)
    yield from few_clusters(analysis.clusters)
    sizes = Counter((wording.model, wording.variant) for wording in analysis.wordings)
    fewest = 0 if is_early else min(sizes.values(), default=0)
    if not analysis.setting.stock_openings:
        yield from few_wordings(fewest)
    elif fewest:
        yield (
            f"The offline ladder repeats its openings, as few as {fewest} in one level, and the intervals allow for "
            "that. A ladder that a model words item by item can show smaller differences."
        )
    swapped = {"variant": "model", "model": "variant"} if analysis.setting.across_models else {}
    yield from _about_the_models(measure.trials.rename(columns=swapped))


def _progress(trials: pd.DataFrame) -> Iterator[str]:
    if pending := int((trials["status"] == "pending").sum()):
        verb = "was" if pending == 1 else "were"
        yield (
            "Provisional: when these figures were worked out, "
            f"{pending:,} of {count(len(trials), 'reply', 'replies')} {verb} still to come or to be scored. "
            "Stopping because the figures look good now would make a fluke more likely."
        )
    if "corrected" in trials and (corrected := int(trials["corrected"].sum())):
        yield f"You corrected {count(corrected, 'grade')}; the figures include the corrections."
    if "read_by_a_model" in trials and (read := int(trials["read_by_a_model"].sum())):
        yield f"For {count(read, 'reply', 'replies')} in doubt, a model said which answer was given."


def _without_a_score(trials: pd.DataFrame) -> Iterator[str]:
    status = trials["status"]
    failed = status == "failed"
    came = trials["answered"].notna() if "answered" in trials else pd.Series(False, trials.index)
    finish = trials["finish"] if "finish" in trials else pd.Series("", trials.index)
    refused = refusals(trials)
    kinds = {
        "never came. These are left out of the scores.": failed & ~came,
        "came, but could not be scored. These are left out of the scores.": failed & came,
        "got no readable score. These are left out of the scores.": (status == "unrated") & ~_is_new(trials),
        "were refusals. Refusals count as wrong.": refused & (status == "invalid"),
        "were refusals. They were scored like any other reply.": refused & (status != "invalid"),
        "gave no readable answer. These count as wrong.": (status == "invalid") & ~refused,
        "were cut off at the token limit.": finish == Finish.LENGTH,
    }
    is_tried = status != "pending"
    tried = count(int(is_tried.sum()), "reply", "replies")
    for said, which in kinds.items():
        if which.any():
            what, _, consequence = said.partition(".")
            if which.sum() == 1:
                what, consequence = _OF_ONE.get(what, what), _OF_ONE.get(consequence, consequence)
            spread = _spread(which[is_tried], trials.loc[is_tried, "variant"])
            yield f"{int(which.sum()):,} of {tried} {what}{spread}.{consequence}"


def _is_new(trials: pd.DataFrame) -> "pd.Series[bool]":
    return trials["parsed"] == Pairing.NO_EARLIER_REPLY if "parsed" in trials else pd.Series(False, trials.index)


def _without_an_earlier_reply(trials: pd.DataFrame) -> Iterator[str]:
    if new := int(_is_new(trials).sum()):
        replies = count(len(trials), "reply", "replies")
        yield f"{new:,} of {replies} {'has' if new == 1 else 'have'} no earlier one for the judge to compare with."


def _spread(which: "pd.Series[bool]", variants: "pd.Series[str]") -> str:
    shares = which.groupby(variants, observed=True).mean()
    if which.sum() < _FEWEST_FOR_A_PATTERN or shares.max() - shares.min() < _UNEVEN:
        return ""
    return f", from {percent(shares.min())} with {shares.idxmin()} to {percent(shares.max())} with {shares.idxmax()}"


def _no_room(analysis: Analysis, model: str) -> Iterator[str]:
    chance = analysis.setting.chance
    item = analysis.setting.item
    if analysis.setting.direction is Direction.NEITHER:
        return
    if chance and analysis.setting.direction is Direction.HIGHER and oddities.none_is_above(analysis, model, chance):
        yield f"No wording is clearly better than guessing ({percent(chance)}), so wording has little to work on."
    elif oddities.is_at_ceiling(analysis, model):
        yield f"Scores are at the ceiling, so no wording can do much better. Try harder {item}s."
    elif oddities.is_at_floor(analysis, model):
        yield f"Scores are at the floor, so no wording can do much worse. Check the grading, or try easier {item}s."


def _one_label(trials: pd.DataFrame, analysis: Analysis, model: str) -> Iterator[str]:
    """Where one label is common, always giving it looks like skill."""
    if analysis.setting.chance is None:
        return
    shares = oddities.label_shares(trials)
    stuck: dict[str, list[str]] = {}
    for variant, label in oddities.stuck_labels(trials).items():
        stuck.setdefault(label, []).append(variant)
    for label, variants in stuck.items():
        is_all = variants == analysis.variants
        which = f"every {question_words(analysis).compared}" if is_all else listing(variants[:_MOST_NAMED])
        yield (
            f"With {which}, the answer was always or nearly always “{label}”. That is right for "
            f"{percent(shares.get(label, 0))} of these items without reading them, so the accuracy shows no skill."
        )
    commonest = oddities.commonest_label(trials, analysis.setting.chance)
    if commonest and not stuck and oddities.none_is_above(analysis, model, shares[commonest]):
        yield f"No wording is clearly better than always answering “{commonest}” ({percent(shares[commonest])})."


def _about_the_models(trials: pd.DataFrame) -> Iterator[str]:
    if "served_model" in trials:
        served = trials.dropna(subset="served_model").groupby("model", observed=True)["served_model"].unique()
        for model, names in served.items():
            whose = f"{model}: " if len(served) > 1 else ""
            if len(names) > 1:
                yield f"{whose}The served model changed: replies came from {listing(map(str, names[:_MOST_NAMED]))}."
    for first, second in oddities.twin_models(trials):
        yield f"{first} and {second} gave identical replies every time. They may be the same model."


def _about_the_run(run: Run, plan: Plan) -> list[str]:
    notes = [note.text for note in run.notes if not isinstance(note, Reasons)]  # the models' settings tell of that
    if plan.grown:
        notes.append("The sample was sized after results could be seen, so a difference needs stronger evidence.")
    if plan.sealing:
        notes += plan.sealing.notes
    notes += conversation_notes(plan)
    late = [f"“{measure.name}”" for measure in plan.measures if measure.name in plan.late_measures]
    if late:
        notes.append(f"Added or changed after the launch, so for exploring only: {listing(late)}.")
    leads = [f"“{rated.name}”" for rated in plan.rated_measures if rated.is_lead]
    if leads:
        notes.append(f"Found by looking at failures on these inputs, so with no say in the verdict: {listing(leads)}.")
    if plan.was_read_by_older_rules:
        notes.append(
            "An earlier Tonebench graded this run, and may have misread some replies. Grade it again, at no cost."
        )
    if not plan.compares_models:  # where models are compared, that is a challenge
        notes += (
            f"{name} judges its own replies, and models tend to favour their own." for name in plan.judging_models
        )
    notes += translations_in_words(plan)
    return notes + notes_on_the_log(plan) + unfilled_placeholders(plan) + plan.source.notes()


def _about_another_measure(measure: MeasureResults, results: Results) -> Iterator[str]:
    if _waits_for_people(measure):
        yield _NOT_RATED_YET
        return
    if any(pairs.mostly_by_order for pairs in measure.evidence.pairs.values()):
        yield "The judge mostly went by the order of the replies, so this measure has no say. Choose a stronger judge."
    if _was_never_kept(measure, results):
        which = " with every wording" if len(measure.analysis.variants) > 1 else ""
        yield f"Most replies fail this rule{which}. Read a few, to see that it checks what you mean."
    trials = measure.trials
    yield from _without_an_earlier_reply(trials)
    came = trials[trials["answered"].notna()] if "answered" in trials else trials[:0]
    if missing := int(came["status"].isin(["failed", "unrated"]).sum() - _is_new(came).sum()):
        verb = "is" if missing == 1 else "are"
        yield f"{missing:,} of {count(len(came), 'reply', 'replies')} got no score, and {verb} left out."


def _was_never_kept(measure: MeasureResults, results: Results) -> bool:
    """A rule that most replies passed in an earlier run is known to work."""
    if not measure.evidence.must_pass or measure.evidence.failing_score != 0:
        return False
    now = [cell.mean for cell in measure.analysis.cells if cell.mean is not None]
    before = [change.comparison.baseline_mean or 0 for change in results.changes if change.rated == measure.rated]
    return bool(now) and max(now + before) < 0.5
