"""How the time to read a reply grows with its length, on replies that are made to be slow.

python -m tests.benchmarks.reading
"""

import time
import timeit
from functools import partial

from workbench.grading import Case, FrozenItem
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging
from workbench.tasks import TASKS

PIECES = [
    *("1", "1,", "111,", "1.", "1 ", "1/", "1 = ", "(1", "1 because ", "one ", "one hundred ", "**1** ", "####"),
    *(" ", "\n", "_", "{", '{"a": ', "\\boxed{", "<answer>", "<think>", "Q: 1\n", "answer: ", "answer is 1 "),
    *("A ", "A or ", "A: B\n", "not ", "Mars ", "Mars, ", "good ", "not good. ", "[[", "Rating: ", '"', "答案是", "ก้"),
]


def read(task, text):
    measure = TASKS[task].own_measure(Grading(), Judging(), ["good", "not good"])
    item = FrozenItem("Mars", choices={"A": "Mars", "B": "Venus"}, texts=["What is 1 + 1?"])
    measure.read(Case(item, [text]), [text])


def seconds(task, piece, length):
    reading = partial(read, task, piece * (length // len(piece)) + "1x")
    return min(timeit.repeat(reading, timer=time.process_time, number=1, repeat=2))


if __name__ == "__main__":
    for task in ("choice", "label", "number", "text", "judge"):
        times = {piece: [seconds(task, piece, length) for length in (2000, 20_000)] for piece in PIECES}
        steepest = max(times, key=lambda piece: times[piece][1] / max(times[piece][0], 1e-3))
        slowest = max(times, key=lambda piece: times[piece][1])
        growth = times[steepest][1] / times[steepest][0]
        print(f"{task}: 10 times the length takes at most {growth:.0f} times as long ({steepest!r});", end=" ")
        print(f"20,000 characters take at most {times[slowest][1]:.2f} s ({slowest!r})", flush=True)
