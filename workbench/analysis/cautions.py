"""What a reader should know before trusting a finding."""

import itertools
from collections import Counter
from collections.abc import Iterator

import pandas as pd

from workbench.analysis.planning import few_clusters, few_wordings
from workbench.analysis.questions import varies_length
from workbench.analysis.values import Analysis, Direction
from workbench.system.phrasing import count, duration, listing

_MANY = 0.1
_UNEVEN = 0.05
_FEWEST = 3  # fewer odd replies than this are not a pattern
_LENGTH_RATIO = 1.5
_NEARLY_ALL = 0.95
_FEWEST_LABELLED = 10
_AGE_SECONDS = 7 * 86_400
_ODD_REPLIES = {
    ("status", "invalid"): ("gave no readable answer", "These count as wrong; read a few under Replies."),
    ("unsure", True): ("named several answers, so their reading is unsure", "Check a few under Replies."),
    ("finish", "refused"): ("were refusals", "Refusals count as wrong."),
    ("finish", "length"): ("were cut off at the token limit", "A higher limit may change the result."),
    ("status", "failed"): ("never came", "These are left out of the scores; you can retry them."),
    ("status", "unscored"): ("came, but could not be scored", "These are left out of the scores; you can retry them."),
    ("status", "unrated"): ("got no readable score", "These are left out of the scores."),
}


def cautions(trials: pd.DataFrame, analysis: Analysis, every_turn: pd.DataFrame | None = None) -> list[str]:
    """After a follow-up, `trials` are the last turns, and `every_turn` has them all."""
    found = list(_progress(trials if every_turn is None else every_turn))
    is_early = "status" in trials and (trials["status"] == "pending").mean() > 0.5  # too early to judge the design
    for model in analysis.models:
        own = trials[trials["model"] == model] if len(analysis.models) > 1 else trials
        prefix = f"{model}: " if len(analysis.models) > 1 else ""
        notes = (
            *_odd_replies(own),
            *(() if is_early else _extremes(analysis, model)),
            *_one_label(own, analysis, model),
            *_length(own, "reply_words", "Replies"),
        )
        found += (prefix + note for note in notes)
    if not varies_length(analysis.setting.factors):
        found += _length(trials, "prompt_words", "Prompts")
    found += few_clusters(analysis.clusters)
    sizes = Counter((each.model, each.variant) for each in analysis.wordings)
    fewest = 0 if is_early else min(sizes.values(), default=0)
    if not analysis.setting.stock_openings:
        found += few_wordings(fewest)
    elif fewest:
        found.append(
            f"The offline ladder repeats its openings, as few as {fewest} in one level, and the intervals allow for "
            "that. A ladder that a model words item by item can show smaller differences."
        )
    as_asked = (
        trials.rename(columns={"variant": "model", "model": "variant"}) if analysis.setting.across_models else trials
    )
    models = as_asked["model"].cat.categories
    for model in models:
        own = as_asked[as_asked["model"] == model] if len(models) > 1 else as_asked
        found += (f"{model}: {note}" if len(models) > 1 else note for note in _drift(own))
    return [*found, *_twins(as_asked)]


def _progress(trials: pd.DataFrame) -> Iterator[str]:
    if "status" in trials and (pending := int((trials["status"] == "pending").sum())):
        yield (
            f"Provisional: {pending:,} of {count(len(trials), 'trial')} are still to come. "
            "Stopping because the figures look good now would make a fluke more likely."
        )
    if "corrected" in trials and (corrected := int(trials["corrected"].sum())):
        yield f"You corrected {count(corrected, 'grade')}; the figures include the corrections."
    if "read_by_a_model" in trials and (read := int(trials["read_by_a_model"].sum())):
        yield f"For {count(read, 'reply', 'replies')} in doubt, a model said which answer was given."


def _odd_replies(trials: pd.DataFrame) -> Iterator[str]:
    if "status" not in trials:
        return
    tried = (trials["status"] != "pending").groupby(trials["variant"], observed=True).sum().astype(int)
    if "answered" in trials and (failed := trials["status"] == "failed").any():
        trials = trials.assign(
            status=trials["status"].astype(str).mask(failed & trials["answered"].notna(), "unscored")
        )
    for (column, value), (what, usual) in _ODD_REPLIES.items():
        if column not in trials or (odd := trials[column] == value).sum() == 0:
            continue
        scored_as_usual = value == "refused" and (trials.loc[odd, "status"] != "invalid").any()
        advice = "They were scored like any other reply." if scored_as_usual else usual
        total, number = int(tried.sum()), int(odd.sum())
        shares = (odd.groupby(trials["variant"], observed=True).sum().astype(int) / tried).dropna()
        uneven = number >= _FEWEST and shares.max() - shares.min() >= _UNEVEN
        if uneven or number >= _MANY * total or value in {"failed", "unscored", "unrated", "refused"}:
            spread = f", from {shares.min():.0%} with {shares.idxmin()} to {shares.max():.0%} with {shares.idxmax()}"
            yield f"{number:,} of {count(total, 'reply', 'replies')} {what}{spread if uneven else ''}. {advice}"


def _extremes(analysis: Analysis, model: str) -> Iterator[str]:
    cells = [(each.mean, each.interval) for each in analysis.cells if each.model == model and each.mean is not None]
    scale, chance = analysis.scale, analysis.setting.chance
    if not cells or analysis.setting.direction is not Direction.HIGHER:
        return
    if chance and all(interval and interval.low <= chance for _, interval in cells):
        yield f"No variant is clearly better than guessing ({chance:.0%}), so wording has little to work on."
    elif all(mean >= scale.high - 0.05 * scale.span for mean, _ in cells):
        yield "Scores are at the ceiling, so no wording can do much better. Try harder items."
    elif all(mean <= scale.low + 0.05 * scale.span for mean, _ in cells):
        yield "Scores are at the floor, so no wording can do much worse. Check the grading, or try easier items."


def _one_label(trials: pd.DataFrame, analysis: Analysis, model: str) -> Iterator[str]:
    """Where one label is common, always giving it looks like skill."""
    if "target" not in trials or analysis.setting.chance is None:
        return
    read = trials.dropna(subset=["target", "parsed"])
    if len(read) < _FEWEST_LABELLED or read["target"].nunique() < 2:
        return
    right = read["target"].value_counts(normalize=True)
    stuck: dict[str, list[str]] = {}
    for variant, own in read.groupby("variant", observed=True):
        given = own["parsed"].value_counts(normalize=True)
        label = str(given.index[0])
        others_due = 1 - right.get(label, 0)
        if len(own) >= _FEWEST_LABELLED and given.iloc[0] >= _NEARLY_ALL and 1 - given.iloc[0] <= others_due / 4:
            stuck.setdefault(label, []).append(str(variant))
    for label, variants in stuck.items():
        which = f"every {analysis.setting.compared}" if variants == analysis.variants else listing(variants[:5])
        yield (
            f"With {which}, the answer was always or nearly always “{label}”. That is right for "
            f"{right.get(label, 0):.0%} of these items without reading them, so the accuracy shows no skill."
        )
    intervals = [each.interval for each in analysis.cells if each.model == model and each.interval]
    is_lopsided = right.iloc[0] > (analysis.setting.chance or 1) + _MANY
    if not stuck and is_lopsided and all(each.low <= right.iloc[0] for each in intervals):
        yield f"No variant is clearly better than always answering “{right.index[0]}” ({right.iloc[0]:.0%})."


def _drift(trials: pd.DataFrame) -> Iterator[str]:
    if "served_model" in trials and len(served := trials["served_model"].dropna().unique()) > 1:
        yield f"The served model changed: replies came from {listing(map(str, served[:5]))}."
    if "answered" in trials:
        ages = trials.groupby("variant", observed=True)["answered"].median()
        if (gap := ages.max() - ages.min()) > _AGE_SECONDS:
            yield (
                f"The replies for {ages.idxmin()} are {duration(gap)} older than those for {ages.idxmax()}, "
                "and the model may have changed since. Run it with fresh replies to be sure."
            )


def _length(trials: pd.DataFrame, column: str, texts: str) -> Iterator[str]:
    if column in trials:
        words = trials.groupby("variant", observed=True)[column].mean()
        if words.max() > _LENGTH_RATIO * words.min() and words.max() - words.min() >= 5:
            yield (
                f"{texts} differ in length, from {words.min():.0f} words with {words.idxmin()} to "
                f"{words.max():.0f} with {words.idxmax()}. Length itself may explain a difference."
            )


def _twins(trials: pd.DataFrame) -> Iterator[str]:
    if "reply_checksum" not in trials or len(trials["model"].cat.categories) < 2:
        return
    keys = ["item", "variant", *(name for name in ("repeat", "turn") if name in trials)]
    replies = trials.groupby([*keys, "model"], observed=True)["reply_checksum"].first().unstack("model")
    for first, second in itertools.combinations(replies.columns, 2):
        both = replies[[first, second]].dropna()
        if len(both) >= 5 and (both[first] == both[second]).all():
            yield f"{first} and {second} gave identical replies every time. They may be the same model."
