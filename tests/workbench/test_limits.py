"""Small files that would swell, half characters, endless numbers and a full disk."""

import gzip
import json
import zipfile

import pytest

from tests.support.experiments import design_for, fresh_tonebench, model_at, write_spec
from tests.support.samples.fuzzing import DIGITS
from workbench.datasets import DatasetError, Roles, read_file
from workbench.datasets.choices import options_of
from workbench.experiments.files.ladder_files import import_ladder
from workbench.experiments.files.reader import read_experiment
from workbench.experiments.files.yaml_text import parse_yaml
from workbench.grading import Case, FrozenItem
from workbench.grading.measure_kinds import kinds
from workbench.grading.prose.numerals import in_digits
from workbench.prompts import check
from workbench.runs.results.tables.loading import results_of_table
from workbench.system import limits
from workbench.system.children import Child, ChildOverspent, Quota
from workbench.system.errors import UserError
from workbench.system.progress import Progress


def saved(folder, name, text):
    (folder / name).write_bytes(gzip.compress(text.encode(), 1) if name.endswith(".gz") else text.encode())
    return folder / name


def keys(number, times=1):
    return "".join(f'{{"key{key}": 1}}\n' for key in range(number)) * times


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("a.csv.gz", lambda: "x" * 51_000_000, "limit of 50 MB for a file of its size"),
        ("a.csv.gz", lambda: "a,b" + "\n" * 4_100_000, "limit of 4,000,000 cells"),
        ("a.csv.gz", lambda: "a,b" + "\n" * 1_200_000, "limit of 1,100,000 empty rows"),
        ("a.csv.gz", lambda: "," * 4_100_000, "limit of 4,000,000 cells"),
        ("a.json.gz", lambda: "[" * 4_100_000, "limit of 4,000,000 cells or values"),
        ("a.json", lambda: "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("a.jsonl", lambda: keys(20_000), "20,000 columns, above the limit of 2,000"),
        ("a.jsonl", lambda: keys(2000, times=2), "limit of 4,000,000 cells"),
        ("a.csv", lambda: ("a," * 2000 + "a\n") * 2, "2,001 columns, above the limit of 2,000"),
    ],
)
def test_a_small_file_that_would_swell_is_refused(tmp_path, name, make, words):
    with pytest.raises(DatasetError, match=words):
        read_file(saved(tmp_path, name, make()))


def test_empty_columns_do_not_count_against_the_limit(tmp_path):
    table = read_file(saved(tmp_path, "a.csv", f"question,answer{',' * 16_000}\nWhy?,so{',' * 16_000}\n"))
    assert (table.columns, table.rows, table.warnings) == (["question", "answer"], [["Why?", "so"]], [])


def test_a_result_file_that_would_swell_is_refused(tmp_path):
    log = '{"eval": {}, "samples": [' + '{"id": 1},' * 100_000 + '{"id": 1}]}'
    with zipfile.ZipFile(tmp_path / "a.eval", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("header.json", "[" * 4_100_000)
    for path in (saved(tmp_path, "a.json.gz", log), tmp_path / "a.eval"):
        with pytest.raises(DatasetError, match="limit of 4,000,000"):
            results_of_table(path, Progress())


def test_a_child_is_stopped_once_it_passes_its_quota():
    child = Child(sum, Quota(processor_seconds=600, memory_bytes=1))
    with pytest.raises(ChildOverspent):
        child.call(range(10**15), seconds=600)
    assert not child.alive


def test_a_ladder_past_the_limit_is_refused(tmp_path, workspace):
    rows = "".join(f"{item},polite,Please.\n" for item in range(limits.LADDER_ITEMS + 1))
    with pytest.raises(UserError, match="limit of 10,000 items"):
        import_ladder(workspace, saved(tmp_path, "a.csv", f"item,level,text\n{rows}"), None, Progress())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- a\n" * 300_000, "limit of 200,000 values"),
        ("[" * 100_000, "nested too deeply|nesting depth"),
        ("a: &a [*a]", "aliases expand past the limit"),
        ("a: b\nc: !!bool 0.7", "line 2: the tag !!bool does not fit here; remove the tag"),
        (f"a: !!int {DIGITS}", "the tag !!int does not fit"),
        (json.dumps({"variants": [{"name": n, "template": "a"} for n in range(201)]}), "above the limit of 200"),
    ],
    ids=["long list", "nested", "alias", "tag", "long number", "variants"],
)
def test_an_experiment_file_past_a_limit_is_refused(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        read_experiment(saved(tmp_path, "a.yaml", text))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r'"Hi \ud83d\ude0a"', "Hi 😊"),
        (r'"Hi \uD83D"', "Hi \ufffd"),
        (r'"Hi \\ud83d"', r"Hi \ud83d"),
        (r"'Hi \ud83d\ude0a'", r"Hi \ud83d\ude0a"),
        ("!!int 7", 7),
    ],
)
def test_an_escape_in_yaml_is_a_whole_character_and_only_in_double_quotes(written, read):
    assert parse_yaml(written, "a.yaml") == read


def test_an_experiment_that_a_program_wrote_as_json_keeps_its_emoji(tmp_path, dead_address):
    path = write_spec(tmp_path, dead_address, items=2)
    document = parse_yaml(path.read_text(encoding="utf-8"), path.name)
    document["variants"][1]["template"] = "Hello 😊 {{ question }} {{ options }}"
    path.write_text(json.dumps(document), encoding="utf-8")
    assert read_experiment(path).variants[1].template.user.startswith("Hello 😊")


def test_data_keeps_long_numbers_and_gets_whole_characters(tmp_path):
    table = read_file(saved(tmp_path, "a.jsonl", f'{{"a": {DIGITS}, "b": "\\ud83d\\ude0a \\ud83d"}}'))
    assert table.rows == [[DIGITS, "😊 \ufffd"]]
    for cell in (r'["\ud83d\ude0a", "\ud83d"]', r"['\ud83d\ude0a', '\ud83d']"):
        assert [option.text for option in options_of({"a": cell}, Roles(options=("a",)))] == ["😊", "\ufffd"]


def test_a_number_of_thousands_of_digits_is_not_misread():
    assert float(in_digits(f"0.{'3' * 5000}")[0].value) == pytest.approx(1 / 3)
    assert not in_digits(f"1/{DIGITS}")
    assert "too long" in check(f"{{{{ {DIGITS} }}}}")[0].text
    case = Case(FrozenItem(fields={"c": DIGITS}), [f'{{"a": {DIGITS}}}'])
    assert kinds()["json"]().read(case, []).value == 1
    assert kinds()["field"](field="a", column="c").read(case, []).value == 1
    halves = kinds()["json"](schema='{"items": {"multipleOf": 0.5}}')
    assert halves.read(Case(FrozenItem(), ["[1e999]"]), []).value == 0


@pytest.mark.parametrize("ending", ["docx", "xlsx", "zip"])
def test_an_export_to_a_full_disk_ends_in_one_sentence(tmp_path, workspace, server, run, ending):
    resource = pytest.importorskip("resource")
    run(design_for(workspace, [model_at(server)], items=60))
    workspace.close()
    out = tmp_path / "out" / f"a.{ending}"
    ended = fresh_tonebench(
        *("export", "--workspace", tmp_path / "work.tonebench", "--to", out, "--no-politeness"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (33_000, 33_000)),
    )
    assert ended.returncode == 1
    assert ended.stderr.endswith(("Free some space, or choose another place.\n", "has room.\n"))
    assert len(ended.stderr.splitlines()) == 1
    assert not list(out.parent.glob("*"))
