"""Logs of 2,500 and 10,000 conversations of 20 messages: the time and memory to import them, and to run them too.

python -m tests.benchmarks.conversations
"""

import csv
import json

import yaml

from tests.benchmarks.measuring import measured, provider, scratch
from tests.benchmarks.scale import compare
from tests.support.experiments import COMMAND

SIZES = (2500, 10_000)
MESSAGES = 20


def words(conversation, turn):
    return f"Message {turn} about order {conversation}. " + "The parcel has still not come, and I need it soon. " * 4


def write_jsonl(path, conversations):
    with path.open("w", encoding="utf-8") as file:
        for number in range(conversations):
            roles = ["user", "assistant"] * (MESSAGES // 2)
            messages = [{"role": role, "content": words(number, turn)} for turn, role in enumerate(roles)]
            file.write(json.dumps({"id": number, "messages": messages}) + "\n")


def write_sheet(path, conversations):
    """Every ticket is open at once, which is the worst order."""
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["ticket", "author", "created", "body"])
        for turn in range(MESSAGES):
            author = ("Customer", "Agent")[turn % 2]
            rows.writerows([n, author, f"2026-01-05 09:{turn:02}", words(n, turn)] for n in range(conversations))


def run(folder, log, address, *options):
    spec = {
        "task": "open",
        "dataset": log.name,
        "variants": [{"name": "Sent", "recorded": True}, {"name": "Rewrite", "system": "Be kind."}],
        "measures": [{"kind": "length", "max_words": 80}],
        "models": [{"model": "test-model", "base_url": address}],
    }
    (path := folder / "log.yaml").write_text(yaml.safe_dump(spec), encoding="utf-8")
    return measured([*COMMAND, "run", path, "--workspace", folder / f"{log.name}{len(options)}.tonebench", *options])


if __name__ == "__main__":
    with scratch() as folder, provider(0) as address:
        for suffix, write in ((".csv", write_sheet), (".jsonl", write_jsonl)):
            logs = [folder / f"{size}{suffix}" for size in SIZES]
            for log, size in zip(logs, SIZES, strict=True):
                write(log, size)
            compare(f"Importing {suffix} and asking 20", *(run(folder, log, address, "--sample", 20) for log in logs))
        compare("Importing .jsonl and asking all", *(run(folder, log, address) for log in logs))
