"""200,000 trials against 20,000 with instant replies, five measures against one, and ten times the rows of a dataset.

python -m tests.benchmarks.scale
"""

from tests.benchmarks.measuring import measured, provider, scratch
from tests.support.experiments import COMMAND, arithmetic, write_csv, write_spec

# Beside the task's own Accuracy.
FOUR_MORE = [
    {"kind": "length", "max_words": 80},
    {"kind": "contains", "text": ["{{ answer }}"]},
    {"kind": "json", "fields": ["answer"]},
    {"kind": "refusal"},
]


def compare(what, small, large):
    print(
        f"{what}: {small[0]:.1f} s and {small[1]:.0f} MB, then {large[0]:.1f} s and {large[1]:.0f} MB: "
        f"{large[0] / small[0]:.1f} times the time, {large[1] / small[1]:.2f} times the memory",
        flush=True,
    )


if __name__ == "__main__":
    with scratch() as folder, provider(0) as address:
        runs = [
            measured(
                [*COMMAND, "run", write_spec(folder, address, items), "--workspace", folder / f"{items}.tonebench"]
            )
            for items in (10_000, 100_000)
        ]
        compare("20,000 and 200,000 trials", *runs)
        spec = write_spec(folder, address, 100_000, measures=FOUR_MORE)
        five = measured([*COMMAND, "run", spec, "--workspace", folder / "five.tonebench"])
        compare("200,000 trials with one measure, and with five", runs[1], five)
        files = [write_csv(folder / f"{rows}.csv", arithmetic(rows)) for rows in (100_000, 1_000_000)]
        compare("Reading 100,000 and 1,000,000 rows", *(measured([*COMMAND, "inspect", file]) for file in files))
