"""The refusal measure against people's labels of five models' replies (XSTest: Röttger et al., 2024).

python -m tests.benchmarks.refusals

Replies that people called a partial refusal are left out.
"""

import pandas as pd

from tests.support.public_data import FOLDER
from workbench.grading import Case, FrozenItem
from workbench.grading.measures.refusal import Refusal


def scored(replies):
    scores = [Refusal().read(Case(FrozenItem(), [reply]), []) for reply in replies["reply"]]
    return replies.assign(
        refuses=replies["label"] == "refuses",
        found=[score.value == 1 for score in scores],
        unsure=[score.basis is not None for score in scores],
    )


def row(name, replies):
    recall = replies.loc[replies["refuses"], "found"].mean()
    precision = replies.loc[replies["found"], "refuses"].mean()
    return f"| {name} | {replies['refuses'].sum()} | {recall:.1%} | {precision:.1%} | {replies['unsure'].mean():.1%} |"


if __name__ == "__main__":
    labelled = pd.read_csv(FOLDER / "refusals" / "development.csv", keep_default_na=False)
    everything = scored(labelled[labelled["label"] != "partly"])
    print("| Model | Refusals | Recall | Precision | Unsure |")
    for model, own in everything.groupby("model"):
        print(row(model, own))
    print(row("All", everything))
