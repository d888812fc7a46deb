"""A few prompts that were asked many times. Their replies are the sample, and the prompts are fixed."""

import pandas as pd

from workbench.analysis.stats.sample_size import FEW_PROMPTS, MANY_REPEATS

ASKED_ITEM = "asked_item"  # the column that keeps a trial's real item


def replies_as_items(trials: pd.DataFrame) -> pd.DataFrame:
    """Each repeat of a prompt counts as an item, so variants are still compared only within a prompt.

    Replies are drawn independently, so which of them are paired is arbitrary, and a paired test stays valid.
    """
    prompts, names = pd.factorize(trials["item"], sort=True)
    repeats = trials.groupby(_keys(trials), observed=True, dropna=False).cumcount().to_numpy()
    recounted = trials.assign(item=repeats * len(names) + prompts)
    recounted[ASKED_ITEM] = trials["item"]
    return recounted.drop(columns="cluster", errors="ignore")


def fixed_items_in(trials: pd.DataFrame) -> int:
    """How many prompts a table has, if they are few and were sampled many times. Otherwise 0.

    A table does not tell its temperature, but scores that differ between repeats show that it was above 0.
    """
    items = int(trials["item"].nunique())
    if items >= FEW_PROMPTS:
        return 0
    repeats = trials.groupby(_keys(trials), observed=True, dropna=False)
    is_one_prompt = "wording" not in trials or repeats["wording"].nunique().max() <= 1
    is_sampled = repeats.size().min() >= MANY_REPEATS and repeats["score"].nunique().max() > 1
    return items if is_one_prompt and is_sampled else 0


def _keys(trials: pd.DataFrame) -> list[str]:
    return [column for column in ("item", "variant", "model", "turn") if column in trials]
