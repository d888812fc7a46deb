"""The politeness of a run's prompts. It is worked out when something asks for it, never while the run calls."""

from workbench.politeness import Scorer, scores_of
from workbench.politeness.choice import EARLIER_SCORERS, stands
from workbench.store import Workspace
from workbench.system.progress import Progress

_BATCH = 64


def score_prompts(workspace: Workspace, scorer: Scorer, run: int, items: int, progress: Progress) -> str:
    """For the run's first items, which are a random sample. What is done stays done if this is cancelled.

    Gives the name of the scorer whose scores the run now has. An earlier Tonebench scorer's are left as they are.
    """
    for earlier in EARLIER_SCORERS:
        if stands(earlier, scorer) and workspace.runs.has_politeness_by(run, earlier):
            return earlier
    unscored = workspace.runs.unscored_prompts(run, scorer.name, items)
    for start in range(0, len(unscored), _BATCH):
        progress.report("Scoring the prompts' politeness", start, len(unscored))
        some = unscored[start : start + _BATCH]
        workspace.runs.set_politeness(
            some, scores_of(scorer, workspace.runs.prompt_texts(some), Progress()), scorer.name
        )
    return scorer.name
