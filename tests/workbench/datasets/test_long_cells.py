import json
from pathlib import Path

import pytest

from workbench.datasets import DatasetError, ReadOptions, read_file
from workbench.system import limits

REPLY = "word, " * (limits.REPLY_BYTES // 6)


@pytest.mark.parametrize("name", ["trials.csv", "trials.jsonl", "trials.json"])
def test_the_longest_reply_is_read_only_when_long_cells_are_allowed(tmp_path: Path, name: str) -> None:
    contents = {
        "trials.csv": f'item,reply\n1,"{REPLY}"\n2,short\n',
        "trials.jsonl": json.dumps({"item": 1, "reply": REPLY}) + '\n{"item": 2, "reply": "short"}\n',
        "trials.json": json.dumps([["item", "reply"], [1, REPLY], [2, "short"]]),
    }
    path = tmp_path / name
    path.write_text(contents[name])
    assert read_file(path, ReadOptions(long_cells=True)).rows == [["1", REPLY], ["2", "short"]]
    with pytest.raises(DatasetError, match="above the limit of 1 MB"):
        read_file(path)
