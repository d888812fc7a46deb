"""The Word document, the plan to register, and the wide export."""

import csv
import io
import re

import docx
import pytest
from PIL import Image
from scipy import stats
from statsmodels.stats.anova import AnovaRM

from tests.support.documents import blank_pictures, page_of
from tests.support.experiments import tonebench
from tests.support.scenarios.kinds_of_runs import KINDS, ODD_NAMES, family, named, sums
from workbench.analysis.stats.samples import ModelScores
from workbench.datasets import read_file
from workbench.experiments.design import Variant
from workbench.experiments.design.settings import Sample
from workbench.experiments.plan import plan_of
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.experiments.registration import register
from workbench.grading.measures.length import Length
from workbench.prompts import Template
from workbench.reports.charts.pool_figures import run_by_run
from workbench.reports.charts.score_sheets import comparison_table
from workbench.reports.document import full_report, plan_paper, report_paper, write_word
from workbench.reports.exports.trial_table import export_trials
from workbench.reports.exports.wide_table import export_wide
from workbench.reports.text.planning.adherence import adherence_of
from workbench.reports.text.planning.predictions import offered_tests
from workbench.runs import scoring_changes
from workbench.runs.launcher import add_items
from workbench.runs.results import results_of_run, results_of_runs
from workbench.runs.results.tables.loading import results_of_table
from workbench.runs.runner import Runner
from workbench.system.errors import UserError
from workbench.system.progress import Progress


@pytest.fixture
def read_back(tmp_path):
    """A paper's text, and its tables' rows, as Word has them."""

    def read(paper):
        write_word(paper, blank_pictures(paper), tmp_path / "paper.docx")
        document = docx.Document(tmp_path / "paper.docx")
        spaced = lambda text: text.replace("\u00a0", " ")
        rows = [[spaced(cell.text) for cell in row.cells] for table in document.tables for row in table.rows]
        return spaced("\n".join(paragraph.text for paragraph in document.paragraphs)), rows

    return read


def registered(workspace, design, hypothesis="Please helps."):
    plan = make_plan(design, usable_items_of(workspace, design, Progress()))
    first = offered_tests(plan, plan.main)[0]
    tied = [first.hypothesis(hypothesis, next(iter(first.predictions)))] if hypothesis.strip() else []
    return design.but(registration=register(workspace, plan, "", tied=tied))


def test_its_figures_are_the_screen_s_and_its_statistics_a_library_s(workspace, server, run, read_back):
    results = results_of_run(workspace, run(KINDS["rated turns"](workspace, server))[0])
    text, rows = read_back(report_paper(workspace, results))
    neutral, thanks = ModelScores(results.trials, "test-model").table.to_numpy().T
    paired = stats.ttest_rel(thanks, neutral)
    size = (thanks - neutral).mean() / (thanks - neutral).std(ddof=1)
    [[_, _, n, difference, bounds, *_]] = comparison_table(results.analysis).rows
    interval = f"[{bounds.replace(' to ', ', ')}]"
    statistic = f"t({paired.df}) = {paired.statistic:.2f}"
    assert [
        "Thanks − Neutral",
        str(n),
        difference[1:],
        interval,
        statistic,
        "< .001",
        "< .001",
        f"dz = {size:.2f}",
    ] in rows
    assert ["Thanks", "16", f"{thanks.mean():.2f}", f"{thanks.std(ddof=1):.2f}"] in [row[:4] for row in rows]
    assert f"95% CI {interval}, {statistic}, p < .001" in text
    assert any(row[0] == "judge" and "2,048 tokens" in row[3] and re.search(r"\d{4}", row[4]) for row in rows)


def test_a_joint_test_has_the_f_of_a_repeated_measures_anova(workspace, server, run):
    results = results_of_run(workspace, run(KINDS["factors"](workspace, server))[0])
    levels = results.trials["variant"].astype(str).str.split(", ", expand=True)
    table = results.trials.assign(tone=levels[0], length=levels[1])
    theirs = AnovaRM(table, "score", "item", ["tone", "length"]).fit().anova_table
    tone, length, both = (effect.statistic for effect in results.analysis.effects)
    assert [tone.values[0], length.values[0] ** 2, both.values[0]] == pytest.approx(list(theirs["F Value"]))
    value, freedom, error_freedom, _ = theirs.loc["tone"]
    assert tone.size == pytest.approx(value * freedom / (value * freedom + error_freedom))


@pytest.mark.parametrize("kind", ["factors in families", "models compared", "stopping early", "several measures"])
def test_what_it_cites_is_listed_and_what_it_points_to_is_there(workspace, server, run, read_back, kind):
    text, _ = read_back(report_paper(workspace, results_of_run(workspace, run(KINDS[kind](workspace, server))[0])))
    body, references = text.split("\nAppendix\n")[0].split("\nReferences\n")
    cited = set(re.findall(r"\(([A-Z][\w-]+)(?: & \w+)?, \d{4}\)", body))
    assert cited == {line.partition(",")[0] for line in references.splitlines()}
    labels = re.findall(r"^Table \d+$", text, re.M)
    assert labels == list(dict.fromkeys(re.findall(r"Table \d+(?= )", text)))


def test_every_wording_is_there_as_it_was_typed(workspace, server, run, read_back):
    odd = Template(system="<w:p>&amp; \x1b**bold**", user="  Two\tspaces\n\n{{ question }}\n{{ options }}")
    design = sums(
        workspace, server, [Variant(name="<b>", template=odd), family("Please", 4)], items=8, follow_up="Sure?"
    )
    text, _ = read_back(report_paper(workspace, results_of_run(workspace, run(design)[0])))
    wordings = [each.user for variant in design.variants for each in variant.wordings]
    assert all(each in text for each in [*wordings, "<w:p>&amp; \ufffd**bold**", "Sure?", "\n<b>\n"])


def test_what_all_wordings_share_is_given_once_and_the_prose_has_the_means(workspace, server, run, read_back):
    shared = "Pick the right option, and reply with its letter alone.\n{{ question }}\n{{ options }}"
    kind = Variant.of("Kind", [Template(user=f"Please, way {n}.\n{shared}\nThanks {n}.") for n in range(3)])
    results = results_of_run(workspace, run(sums(workspace, server, [*named("Plain"), kind], items=12))[0])
    text, _ = read_back(report_paper(workspace, results))
    assert text.count(shared) == 1 and all(f"Please, way {n}.\n[shared text]\nThanks {n}." in text for n in range(3))
    assert f"{results.analysis.cell('test-model', 'Kind').mean:.1%} for “Kind”" in text
    assert "on items like these" in text and "planned test" not in text


def test_a_replicated_trend_is_shown_run_by_run(workspace, server, run, read_back):
    design = KINDS["curves of two models"](workspace, server)
    results = results_of_runs(workspace, [run(design)[0], run(design.but(fresh=True))[0]], Progress())
    runs = results.circumstances.runs
    chart = run_by_run(runs)
    slopes = [each.estimate for own in (*runs.analyses, runs.together) for each in own.effects if each.kind == "trend"]
    assert chart.names[:3] == ["Trend – Run 1", "Trend – Run 2", "Trend – Together"]
    assert [mark.x for mark in chart.marks if mark.y < 3] == slopes and len(slopes) == 6
    text, rows = read_back(report_paper(workspace, results))
    assert ["Run 2", "Linear trend, for each step, small"] in [row[:2] for row in rows]
    assert "(2 runs pooled)" in text and "mostly the same" not in text and "1.000" not in text


def test_a_ladder_s_wordings_are_there_item_by_item(workspace, server, run, read_back):
    _, rows = read_back(report_paper(workspace, results_of_run(workspace, run(KINDS["ladder"](workspace, server))[0])))
    sent = {seen.text for seen in server.seen}
    assert len(sent) == 5 * 24 and sent <= {row[1] for row in rows}


def test_it_counts_what_was_left_out_and_serves_another_tool_s_table(workspace, server, run, read_back, tmp_path):
    id, _ = run(KINDS["unfinished"](workspace, server))
    results = results_of_run(workspace, id)
    text, rows = read_back(report_paper(workspace, results))
    counts = [list(map(int, row[1:])) for row in rows if row[0] in ("Plain", "Polite") and len(row) == 7]
    trials, _, failed, _, pending, _ = map(sum, zip(*counts, strict=True))
    assert (trials, failed, pending) == (
        80,
        2,
        results.counts["pending"],
    ) and "every figure here is provisional" in text
    export_trials(workspace, id, tmp_path / "trials.csv", None, Progress())
    _, again = read_back(report_paper(workspace, results_of_table(tmp_path / "trials.csv", Progress())))
    assert again[-1] == rows[-1] and again[-1][0] == "Polite − Plain"


def test_the_command_draws_figures_at_print_resolution(workspace, server, run, tmp_path):
    run(sums(workspace, server))
    done = tonebench("export", "--workspace", workspace.path, "--to", tmp_path / "paper.docx")
    assert done.returncode == 0, done.stderr
    document = docx.Document(tmp_path / "paper.docx")
    widths = [Image.open(io.BytesIO(part.blob)).width for part in document.part.package.image_parts]
    assert len(widths) == len(document.inline_shapes) == 3
    assert min(widths) / max(shape.width.inches for shape in document.inline_shapes) >= 300
    refused = tonebench("export", "--workspace", workspace.path, "--to", tmp_path / "paper.docx", "--wide")
    assert refused.returncode == 1 and "--wide is for a table" in refused.stderr


def test_a_run_that_keeps_to_its_plan_is_said_to(workspace, server, run, read_back):
    design = registered(workspace, sums(workspace, server, sample=Sample(size=10)))
    plan = make_plan(design, usable_items_of(workspace, design, Progress()))
    text, rows = read_back(plan_paper("Sums", plan, design.registration))
    assert all(each in text for each in ("Please helps.", design.registration.hash, "Please pick.", "listed no run"))
    assert {"Main measure", "Planned question", "Sample", "Stopping rule"} <= {row[0] for row in rows}
    results = results_of_run(workspace, run(design.but(max_calls=500))[0])
    for report in (read_back(report_paper(workspace, results))[0], page_of(full_report(results))):
        assert "The run kept to the plan." in report and design.registration.hash in report
        assert "xploratory" not in report
    assert registered(workspace, design, "Another.").registration.hash == design.registration.hash
    assert registered(workspace, design.but(repeats=2)).registration.hash != design.registration.hash
    with pytest.raises(UserError, match="no hypothesis"):
        registered(workspace, design, " ")


def test_what_changed_after_the_plan_is_listed(workspace, services, server, run, read_back):
    design = registered(workspace, sums(workspace, server, sample=Sample(size=10)))
    reworded = design.variants[1].with_template(Template(user="Kindly pick.\n{{ question }}\n{{ options }}"))
    id, _ = run(design.but(variants=[design.variants[0], reworded]))
    add_items(workspace, services, id, 5, Progress())
    assert "not yet fulfilled" in adherence_of(results_of_run(workspace, id)).verdict
    Runner(workspace, services, id).run(Progress())
    later = scoring_changes.with_measure(plan_of(workspace.runs.get(id)), Length(name="Short", max_words=3))
    scoring_changes.rescore(workspace, id, later, Progress())
    text, _ = read_back(report_paper(workspace, results_of_run(workspace, id)))
    assert "departed from the plan in 4 ways" in text and "Variant “Polite” was edited." in text
    assert "Planned: 10 items (seed 46), 1 repeat. Done: 15 items" in text and "Stopping rule was changed" in text
    assert "Secondary Measure: Short (exploratory)" in text and "Main Measure: Accuracy\n" in text
    second = adherence_of(results_of_run(workspace, run(design)[0]))
    assert "1 earlier run was launched under the same plan" in second.verdict


def test_a_question_chosen_after_the_results_is_exploratory_even_if_it_is_then_registered(workspace, server, run):
    design = sums(workspace, server, named("Rude", "Plain", "Please"), items=10)
    assert not adherence_of(results_of_run(workspace, run(design)[0])).exploratory
    results = results_of_run(workspace, run(registered(workspace, design.but(compare="trend")))[0])
    adherence = adherence_of(results)
    assert "the results of 1 run on the same data could be seen" in adherence.verdict
    assert adherence.title_of("Accuracy") == "Accuracy (exploratory)"
    assert "The question was chosen after results had been seen" in page_of(full_report(results))


def test_a_plan_saved_after_the_launch_does_not_count_for_that_run(workspace, server, run):
    design = sums(workspace, server, items=10)
    id, _ = run(design.but(max_calls=12))
    assert run(registered(workspace, design))[0] == id and not adherence_of(results_of_run(workspace, id)).verdict


@pytest.mark.parametrize(
    "kind", ["odd names", "models compared", "factors in families", "several measures", "unfinished"]
)
def test_the_wide_table_has_each_condition_s_scores_under_a_name_that_spss_takes(
    workspace, server, run, tmp_path, kind
):
    results = results_of_run(workspace, run(KINDS[kind](workspace, server))[0])
    codebook = read_file(export_wide(workspace, results, tmp_path / "wide.csv"), None, Progress())
    with (tmp_path / "wide.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    names = codebook.column("name")
    assert list(rows[0]) == names and len(rows) == results.plan.items == len({row["item"] for row in rows})
    assert all(re.fullmatch(r"[A-Za-z]\w{0,63}(?<!_)", name, re.ASCII) for name in names)
    assert len({name.lower() for name in names} - {"to"}) == len(names)
    column_of = dict(zip(zip(*map(codebook.column, ("measure", "model", "variant")), strict=True), names, strict=True))
    for measure in results.measures:
        for cell in measure.analysis.cells:
            whose = (cell.variant, cell.model) if results.compares_models else (cell.model, cell.variant)
            scores = [
                float(row[column_of[measure.name, *whose]]) for row in rows if row[column_of[measure.name, *whose]]
            ]
            assert (len(scores), sum(scores) / len(scores)) == pytest.approx((cell.n, cell.mean))


def test_the_command_writes_a_wide_workbook_whose_long_and_alike_names_stay_apart(workspace, server, run, tmp_path):
    variants = named(*ODD_NAMES, "Item", "x" * 80, "x" * 81)
    run(sums(workspace, server, variants, items=4))
    done = tonebench("export", "--workspace", workspace.path, "--to", tmp_path / "wide.xlsx", "--wide")
    assert "wide codebook.xlsx" in done.stdout, done.stderr
    columns = read_file(tmp_path / "wide.xlsx", None, Progress()).columns
    assert columns == ["item", "group", "v_1_1", "Hoflich_1", "variant3", "v_to", "Item_2", "x" * 56, "x" * 56 + "_2"]
