"""How well planted kinds of failure are found: python -m tests.benchmarks.failure_kinds

A kind is found if one group has half of it and is at least 70% of that kind. A group that is 70% of no kind is false.
"""

import csv
import itertools
import json
import random
import statistics

from tests.support.public_data import public_file
from tests.support.samples.planted_failures import FOREIGN, SHOP, UNTUNED, planted, recovery
from workbench.studies.failures.groups import groups_of
from workbench.studies.failures.topics import failing_topics
from workbench.system.progress import Progress

SEEDS = range(100, 120)


def worlds_of(sample, seed):
    kinds = random.Random(seed).sample(list(sample.reasons), 6)

    def plant(kinds, each, odd=0):
        return planted(kinds, each, odd, seed, sample=sample)

    return {
        "3 to 6 kinds of 12, and 8 odd ones": plant(kinds[: 3 + seed % 4], 12, 8),
        "4 kinds of 60, and 20 odd ones": plant(kinds[:4], 60, 20),
        "2 kinds of 8": plant(kinds[:2], 8),
        "kinds of 40 and 8": plant(kinds[:1], 40) + plant(kinds[1:2], 8),
        "20 odd ones": plant([], 0, 20),
    }


def tell(name, worlds):
    found, false = zip(*map(recovery, worlds), strict=True)
    print(f"{name}: {statistics.fmean(found):.0%} found, {statistics.fmean(false):.2f} false groups", flush=True)


def lines_of(name):
    return public_file(name).read_text(encoding="utf-8").splitlines(keepends=True)


def real_topics():
    """Each public set stands for one topic of inputs."""
    topics = [
        [json.loads(line)["question"] for line in lines_of("gsm8k/test.jsonl")],
        [json.loads(line)["question"]["stem"] for line in lines_of("arc/ARC-Challenge-Test.jsonl")],
        [row[0] for row in csv.reader(lines_of("mmlu/astronomy_test.csv"))],
        [row["text"] for row in csv.DictReader(lines_of("airline-tweets/tweets.csv"))],
    ]
    for corpus in ("wikipedia", "stack-exchange"):
        topics.append([row["Request"] for row in csv.DictReader(lines_of(f"politeness/{corpus}.annotated.csv"))])
    return topics


def tell_of_topics(topics, each):
    """A quarter of the inputs fail, but for those of one topic. A hint counts if most of its inputs are of that one."""
    hinted = {1: [], 2: [], 3: []}
    for seed in SEEDS[:10]:
        lot = random.Random(seed)
        inputs = [text for texts in topics for text in lot.sample(texts, each)]
        groups = groups_of(inputs, range(len(inputs)), Progress())
        for times, worse, _ in itertools.product(hinted, range(len(topics)), range(5)):
            failures = [
                int(lot.random() < (times if place // each == worse else 1) / 4) for place in range(len(inputs))
            ]
            hints = failing_topics(groups, failures)
            shares = [statistics.fmean(place // each == worse for place in hint.places) for hint in hints]
            hinted[times].append(any(times == 1 or share > 0.5 for share in shares))
    for times, outcomes in hinted.items():
        print(f"{len(inputs)} inputs, a topic fails {times} times as often: {statistics.fmean(outcomes):.0%} hinted")


if __name__ == "__main__":
    for title, sample in (("Tuned on", SHOP), ("Not tuned on", UNTUNED)):
        by_seed = [worlds_of(sample, seed) for seed in SEEDS]
        for name in by_seed[0]:
            tell(f"{title}, {name}", [worlds[name] for worlds in by_seed])
    for code, kinds in FOREIGN.items():
        tell(f"Tuned on, 3 kinds of 8 in {code}", [planted(list(kinds), 8, language=code)])
    for each in (20, 60):
        tell_of_topics(real_topics(), each)
