import csv
import json
import struct
import zipfile
import zlib

import pytest
import zstandard

from workbench.analysis.questions import QUESTIONS
from workbench.analysis.values import Direction
from workbench.datasets.layouts.results.columns import TrialLayout, UnclearTable
from workbench.reports.exports.results_json import summary_json
from workbench.runs.results.tables.loading import TableQuestion, results_of_table
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.progress import Progress

DETAILS = ["Status", "Score", "Named Scores"]


@pytest.fixture
def write(tmp_path):
    """Rows for a CSV file, records for JSON Lines, or a document."""

    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            if path.suffix == ".csv":
                csv.writer(file).writerows(content)
            elif path.suffix == ".jsonl":
                file.writelines(json.dumps(record) + "\n" for record in content)
            else:
                json.dump(content, file)
        return path

    return written


def analyzed(*paths, asked=None, **columns):
    results = results_of_table(paths, Progress(), asked, TrialLayout(columns))
    summary_json(results)
    return results


def means(results, measure=None):
    return {cell.variant: cell.mean for cell in results.by(measure).analysis.cells}


def measures(results):
    return [measure.name for measure in results.measures]


def notes(results):
    return " ".join(results.about_the_table)


def scores(*cells, variant=None):
    if variant is None:
        return [["item", "score"], *enumerate(cells)]
    return [["item", "variant", "score"], *([item, variant, cell] for item, cell in enumerate(cells))]


def result(test, prompt, success, **more):
    label = ["terse.txt: {{city}}?", "kind.txt: Please, {{city}}?"][prompt]
    return {
        "testIdx": test,
        "promptIdx": prompt,
        "prompt": {"label": label, "raw": label.replace("{{city}}", str(test))},
        "provider": {"id": "acme:one", "label": ""},
        "testCase": {"vars": {"city": f"City {test}"}},
        "response": {"output": "It is far away."},
        "success": success,
        "score": int(success),
    } | more


def log(task, values, model="acme/one", **more):
    samples = []
    for number, value in enumerate(values, 1):
        sample = {"id": number, "epoch": 1, "input": f"Double {number}?", "target": str(2 * number)}
        samples.append(sample | {"scores": {"match": {"value": value}}})
    return {"version": 2, "status": "success", "eval": {"task": task, "model": model, **more}, "samples": samples}


def archive(path, document, *, with_zstandard=False):
    entries = {f"samples/{sample['id']}_epoch_1.json": sample for sample in document["samples"]}
    entries["header.json"] = {name: part for name, part in document.items() if name != "samples"}
    with zipfile.ZipFile(path, "w") as packed:
        for name, entry in entries.items():
            data = json.dumps(entry).encode()
            if with_zstandard:
                packed.writestr(name, zstandard.compress(data[:9]) + zstandard.compress(data[9:]))
                stored = packed.getinfo(name)
                stored.compress_type, stored.file_size, stored.CRC = 93, len(data), zlib.crc32(data)
            else:
                packed.writestr(name, data, zipfile.ZIP_DEFLATED)
    return path


def samples(values, subject="sums", filter="none"):
    return [
        {
            "doc_id": number,
            "doc": {"question": f"{subject} {number}"},
            "target": f"{subject[0]}{number}",
            "arguments": {"gen_args_0": {"arg_0": f"Q: {subject} {number}", "arg_1": {}}},
            "resps": [["So it is."]],
            "filter": filter,
            "metrics": ["exact_match", "bleu"],
            "exact_match": value,
            "bleu": ["one", "two"],
        }
        for number, value in enumerate(values)
    ]


@pytest.mark.parametrize(
    ("cells", "mean"),
    [
        (["PASS", "fail", "ERROR"], 0.5),
        (["C", "I", "P", "N"], 0.375),
        (["P", "F"], 0.5),
        (["80%", "12,5 %", "0"], 0.925 / 3),
    ],
)
def test_scores_may_be_words_letters_or_percentages(write, cells, mean):
    assert means(analyzed(write("a.csv", scores(*cells)))) == {"a": pytest.approx(mean)}


def test_percentages_beside_bare_numbers_are_refused(write):
    with pytest.raises(UserError, match=r"Row 2 .*percentages"):
        analyzed(write("a.csv", scores("80%", "40")))


@pytest.mark.parametrize("name", ["out.json", "out.jsonl"])
def test_a_promptfoo_call_that_errored_has_no_score_but_a_failed_assertion_has(write, name):
    results = [
        result(0, 1, True, namedScores={"Toxicity": 1}),
        result(1, 1, False, error="Timed out", failureReason=2, response=None),
        result(0, 0, False, error="Expected Paris", failureReason=1, namedScores={"Toxicity": 0}),
        result(1, 0, True),
    ]
    found = analyzed(write(name, results if name.endswith("l") else {"evalId": "e", "results": {"results": results}}))
    assert list(means(found).items()) == [("terse.txt", 0.5), ("kind.txt", 1)]
    assert measures(found) == ["Pass rate", "Toxicity"] and found.counts["failed"] == 1
    assert found.by("Toxicity").analysis.setting.direction is Direction.HIGHER
    assert found.trials["reply_words"].max() == 4


def test_promptfoos_repeats_are_one_item(write):
    results = [result(test, 0, test < 3, testCase={"vars": {"city": test // 2}}) for test in range(4)]
    assert analyzed(write("out.jsonl", results)).analysis.cells[0].n == 2


def test_one_prompt_on_two_providers_compares_the_providers(write):
    results = [result(0, 0, True), result(0, 0, False, promptIdx=1, provider={"id": "acme:two"})]
    assert means(analyzed(write("out.jsonl", results))) == {"acme:one": 1, "acme:two": 0}


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["city", "[acme] Name it: {{city}}", "[acme] Please: {{city}}"],
            ["Rome", "[FAIL] (0.25, Tone: 0.50)\n\nNo.\n\nFail Reason: it is rude", "[PASS] (1.00, Tone: 1.00)\n\nYes"],
            ["Oslo", "[PASS] (1.00, Tone: 1.00)\n\nYes", "[ERROR] (0.00)\n\nTimed out"],
        ],
        [
            ["city", "[acme] Name it: {{city}}", *DETAILS, "[acme] Please: {{city}}", *DETAILS],
            ["Rome", "No.", "FAIL", "0.25", '{"Tone":0.5}', "Yes", "PASS", "1.00", '{"Tone":1}'],
            ["Oslo", "Yes", "PASS", "1.00", '{"Tone":1}', "", "ERROR", "0.00", ""],
        ],
    ],
    ids=["verdicts in the cells", "verdicts in columns"],
)
def test_promptfoos_wide_table_is_read(write, rows):
    found = analyzed(write("out.csv", rows))
    assert means(found) == {"Name it": 0.5, "Please": 1}
    assert (means(found, "Score")["Name it"], means(found, "Tone")["Name it"]) == (0.625, 0.75)
    assert found.trials["reply_words"][0] == 1 and found.counts["failed"] == 1


@pytest.mark.parametrize("with_zstandard", [False, True])
def test_inspects_logs_are_variants_named_by_their_tasks(write, tmp_path, with_zstandard):
    kind = log("kind", "CCI")
    kind["samples"][2]["error"] = {"message": "Timed out"}
    packed = archive(tmp_path / "b.eval", kind, with_zstandard=with_zstandard)
    assert means(analyzed(write("a.json", log("terse", "CIPN")), packed)) == {"terse": 0.375, "kind": 1}


def test_logs_of_one_task_are_named_by_what_differs(write):
    first = write("a.json", log("quiz", "CI", task_args={"tone": "terse", "shots": 0}))
    second = write("b.json", log("quiz", "CC", task_args={"tone": "kind", "shots": 0}))
    assert means(analyzed(first, second)) == {"quiz (tone=terse)": 0.5, "quiz (tone=kind)": 1}
    by_model = [write("c.json", log("quiz", "CI")), write("d.json", log("quiz", "CC", "acme/two"))]
    for asked in (None, TableQuestion(QUESTIONS["models"])):
        [comparison] = analyzed(*by_model, asked=asked).analysis.comparisons
        assert (comparison.variant, comparison.difference) == ("acme/two", 0.5)
    assert list(means(analyzed(by_model[0], write("e.json", log("quiz", "II"))))) == ["c", "e"]


def test_items_that_changed_places_are_matched_by_what_they_say(write):
    shuffled = log("kind", "CCII")
    for sample, id in zip(shuffled["samples"], [4, 3, 2, 1], strict=True):
        sample["id"] = id
    [comparison] = analyzed(write("a.json", log("terse", "CCII")), write("b.json", shuffled)).analysis.comparisons
    assert (comparison.n, comparison.disagreement) == (4, 0)


def test_files_about_other_items_are_not_matched_by_number(write):
    with pytest.raises(UserError, match="no item in common"):
        analyzed(write("samples_a.jsonl", samples([1, 0])), write("samples_b.jsonl", samples([1, 1], "birds")))


def test_a_damaged_or_huge_archive_is_refused(tmp_path, monkeypatch):
    path = archive(tmp_path / "a.eval", log("quiz", "CI" * 50), with_zstandard=True)
    whole = path.read_bytes()
    for broken in (whole[:200], whole[:70] + struct.pack("q", 1) + whole[78:]):
        path.write_bytes(broken)
        with pytest.raises(UserError, match=r"a\.eval .*damaged"):
            analyzed(path)
    padded = log("quiz", "C")
    padded["samples"][0]["events"] = " " * 100_000
    monkeypatch.setattr(limits, "DATASET_BYTES", 50_000)
    with pytest.raises(UserError, match="limit"):
        analyzed(archive(path, padded, with_zstandard=True))


def test_a_log_of_another_shape_names_the_field(write):
    with pytest.raises(UserError, match=r"a\.json .*id: field required"):
        analyzed(write("a.json", log("quiz", "C") | {"samples": [{}]}))


def test_each_filter_of_the_harness_is_a_measure(write):
    found = analyzed(write("samples_sums.jsonl", samples([0, 1], filter="strict") + samples([1, 1], filter="loose")))
    assert [means(found, name) for name in measures(found)] == [{"sums": 0.5}, {"sums": 1}]
    assert measures(found) == ["exact_match (strict)", "exact_match (loose)"] and "“bleu”" in notes(found)


def test_a_missing_first_score_does_not_change_the_main_measure(write):
    lines = samples([None, 1], filter="strict") + samples([1, 1], filter="loose")
    found = analyzed(write("samples_sums.jsonl", lines))
    assert measures(found)[0] == "exact_match (strict)"
    assert "target" not in found.trials  # the table of mix-ups needs the answers too


def test_a_benchmarks_parts_are_pooled_for_each_model(write):
    paths = []
    for folder, values in (("acme__one", [0, 1]), ("acme__two", [1, 1])):
        for subject in ("sums", "birds"):
            paths.append(write(f"{folder}/samples_{subject}_2025-01-02T03-04-05.6.jsonl", samples(values, subject)))
    [comparison] = analyzed(*paths).analysis.comparisons
    assert (comparison.variant, comparison.n, comparison.difference) == ("acme/two", 4, 0.5)


def test_the_harnesss_totals_point_to_its_samples(write):
    totals = write("results_2025-01-02.json", {"results": {"sums": {"acc,none": 0.5}}, "configs": {}})
    with pytest.raises(UserError, match=r"samples_sums_2025-01-02\.jsonl"):
        analyzed(totals)
    assert means(analyzed(totals, write("samples_sums.jsonl", samples([1])))) == {"sums": 1}


def test_alpaca_evals_preferences_are_win_rates(write):
    pairs = enumerate([2, 1.75, 0, None, 1])
    records = [{"instruction": f"Do {n}", "generator_2": "kind", "preference": value} for n, value in pairs]
    found = analyzed(write("annotations.json", records))
    assert (measures(found), means(found)) == (["Win rate"], {"kind": 2.25 / 4})


def test_runs_are_pooled_and_a_copy_counts_once(write):
    first = write("first.csv", scores(1, 1, variant="Kind"))
    found = analyzed(
        first, write("copy.csv", scores(1, 1, variant="Kind")), write("b.csv", scores(0, 0, variant="kind"))
    )
    assert means(found) == {"Kind": 0.5} and found.analysis.cells[0].n == 2
    assert "copy.csv is a copy of first.csv" in notes(found)


def test_files_of_one_name_are_named_by_their_folders(write):
    found = analyzed(write("terse/out.csv", scores(0, 1)), write("kind/out.csv", scores(1, 1)))
    assert means(found) == {"terse": 0.5, "kind": 1}


def test_a_table_whose_variants_may_stand_in_another_column_is_asked_about(write):
    with pytest.raises(UnclearTable, match="variant is missing"):
        analyzed(write("a.csv", [["item", "tone", "score"], [1, "terse", 0], [1, "kind", 1]]))


def test_letter_case_makes_no_second_model_but_may_be_what_was_tested(write):
    rows = [["item", "variant", "model", "prompt", "score"], [1, "go", "GPT 4", "go", 0], [1, "GO", "gpt4", "GO", 1]]
    analysis = analyzed(write("a.csv", rows)).analysis
    assert (analysis.models, analysis.variants) == (["GPT 4"], ["go", "GO"])


@pytest.mark.parametrize(
    ("name", "direction"),
    [("hallucinated", Direction.LOWER), ("errorRate", Direction.LOWER), ("no_errors", Direction.HIGHER)],
)
def test_a_columns_name_is_the_measures_and_may_say_that_less_is_better(write, name, direction):
    found = analyzed(write("a.csv", [["item", "variant", name], [1, "Plain", 0], [1, "Threat", 1]]), score=name)
    assert (found.analysis.measure, found.analysis.setting.direction) == (name, direction)
    assert ("Lower was taken as better" in notes(found)) == (direction is Direction.LOWER)


@pytest.mark.parametrize("name", ["trials.csv", "trials.jsonl"])
def test_our_export_reads_back_with_all_its_measures_and_the_longest_reply(write, name):
    cells = {"item": 1, "variant": "Plain", "status": "invalid", "score": 0, "response": "a" * limits.REPLY_BYTES}
    if name.endswith(".csv"):
        content = [[*cells, "score_Accuracy", "score_Words"], [*cells.values(), 0, 12]]
    else:
        content = [cells | {"scores": {"Accuracy": 0, "Words": 12}}]
    found = analyzed(write(name, content))
    assert (measures(found), means(found, "Words")) == (["Accuracy", "Words"], {"Plain": 12})
    assert found.by("Words").analysis.setting.direction is Direction.NEITHER
