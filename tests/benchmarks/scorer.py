"""The live scorer beside ConvoKit: a prompt of 60 words, an edit to a long one, and the time to the first score.

python -m tests.benchmarks.scorer
"""

import statistics
import sys
import time

from tests.benchmarks.measuring import measured
from tests.support.experiments import COMMAND
from workbench.politeness import Scorers
from workbench.politeness.english_model import english_model
from workbench.politeness.strategies import find_strategies
from workbench.system.progress import Progress

PROMPT = (
    "Could you please read report {} below and write a short summary for a busy manager? Keep the most important "
    "figures, leave out the history of the project, and say clearly what has to be decided this week. If anything is "
    "unclear, list your questions at the end instead of guessing. Thank you very much for your help with this."
)
RULES = (  # 50 words
    "Rule {0}a: keep the most important figures of the report, and leave out the history of the project. "
    "Rule {0}b: say clearly what has to be decided this week, and by whom. "
    "Rule {0}c: if anything is unclear, list your questions at the very end instead of guessing an answer."
)


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


if __name__ == "__main__":
    model, scorer = english_model(Progress()), Scorers().get("tonebench")
    texts = [PROMPT.format(number) for number in range(60)]  # all different, so that none is remembered
    pairs = [(seconds(scorer.read, [text], Progress()), seconds(find_strategies, (model, [text]))) for text in texts]
    ours, theirs = (1000 * statistics.median(own) for own in zip(*pairs[5:], strict=True))
    print(f"{len(PROMPT.split())} words: {ours:.1f} ms, ConvoKit {theirs:.1f} ms: {ours / theirs:.2f} times")
    long = "\n".join(RULES.format(number) for number in range(20))
    scorer.explain(long, Progress())
    pairs = [
        (
            seconds(scorer.explain, long.replace("Rule 7a: keep", f"Rule 7a: in case {number} keep"), Progress()),
            seconds(scorer.read, [" ".join(RULES.format(f"{number}0{part}") for part in range(3))], Progress()),
        )
        for number in range(100, 140)
    ]
    edit, fresh = (1000 * statistics.median(own) for own in zip(*pairs, strict=True))
    print(f"An edit in {len(long.split()):,} words: {edit:.1f} ms, 150 afresh {fresh:.1f} ms: {edit / fresh:.2f} times")
    load = f"import spacy, convokit; spacy.load({model!r}); convokit.PolitenessStrategies()"
    pairs = [(measured([*COMMAND, "score", texts[0]])[0], measured([sys.executable, "-c", load])[0]) for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"Launch to first score {ours:.2f} s, ConvoKit's load {theirs:.2f} s: {ours / theirs:.2f} times")
