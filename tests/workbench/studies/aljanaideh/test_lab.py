import json
import random
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.corpora import COMPUTERS_DIFFER_BY, requests
from tests.support.experiments import add_dataset, model_at, tonebench, write_csv
from workbench.analysis.stats.intervals import wilson
from workbench.datasets import Table, read_file
from workbench.reports.charts.studies import lab_figures
from workbench.store import Workspace
from workbench.studies.aljanaideh.acts import Marked, marks_in
from workbench.studies.aljanaideh.corpus import TEST, Columns, part_of
from workbench.studies.aljanaideh.models import encoders as encoding
from workbench.studies.aljanaideh.models.classifier import Classifier
from workbench.studies.aljanaideh.models.cluster_tree import Stop, centres, nearest
from workbench.studies.aljanaideh.models.encoders import encoders
from workbench.studies.aljanaideh.own_scorers import scorer_of
from workbench.studies.aljanaideh.parser import Parser
from workbench.studies.aljanaideh.runner import run_study
from workbench.studies.aljanaideh.shelf import LabStudies
from workbench.studies.aljanaideh.study import CorpusSource, StudySetup
from workbench.system.progress import Progress

COLUMNS = Columns(text="text", label="label")


def study_of(workspace, services, table, columns=COLUMNS, **settings):
    recipe = StudySetup(corpus=CorpusSource(dataset=add_dataset(workspace, table), columns=columns), **settings)
    return LabStudies(workspace).get(run_study(workspace, services, recipe, Progress()))


def test_a_models_span_that_is_not_in_the_text_is_dropped_and_counted():
    reply = '```json\n[{"act": "Greeting", "text": "hi  there"}, {"act": "request", "text": "invented"}, '
    reply += '{"act": "joke", "text": "Hi"}]```'
    assert marks_in(reply, "😀 Hi there, help.") == ([Marked("greeting", 2, 10)], 2)


def test_a_models_spans_are_whole_words_and_each_takes_a_place_of_its_own():
    text = "This is it. Hi, I’m sorry. Thanks! Thanks!"
    given = [("greeting", "Hi"), ("apologizing", "I'm sorry"), *[("gratitude", "Thanks")] * 2, ("greeting", "his")]
    marks, dropped = marks_in(json.dumps([{"act": act, "text": words} for act, words in given]), text)
    assert (sorted(mark.start for mark in marks), dropped) == ([12, 16, 27, 35], 1)


def test_rules_tell_commands_from_questions(services):
    acts = {
        "Do it now.": "request",
        "Don't do that again.": "request",
        "When you have time, could you look?": "request",
        "How could you do that?": "direct question",
        "What is this?!!!": "direct question",
        "Why did you do it?\n\n\n\nIt was mine.": "direct question",
    }
    found = [
        [mark.act for mark in marks if mark.act in {"request", "direct question"}]
        for _, marks in services.helper(Parser).read(list(acts), Progress())
    ]
    assert found == [[act] for act in acts.values()]


def test_rules_mark_the_acts(services):
    text = "Hi Ann, sorry for the delay. So why did you delete it? Could you please restore it? Thanks!"
    [(strategies, marks)] = services.helper(Parser).read([text], Progress())
    found = {(mark.act, text[mark.start : mark.end]) for mark in marks}
    assert {("greeting", "Hi Ann"), ("direct question", "So why did you delete it?"), ("gratitude", "Thanks!")} <= found
    assert {"apologizing", "request", "direct start"} <= {act for act, _ in found} and "Gratitude" in strategies


def test_a_hyphen_inside_a_word_does_not_end_a_span(services):
    [(_, marks)] = services.helper(Parser).read(["Thanks for the follow-up"], Progress())
    assert Marked("gratitude", 0, 24) in marks


def test_embeddings_depend_on_context_and_are_cached(monkeypatch):
    encoder, texts = (
        encoders()["minilm"],
        ["We sat on the river bank.", "Reeds grow on the bank of the stream.", "My bank raised its fees."],
    )
    river, stream, money = (
        each.mean(at := text.index("bank"), at + 4)
        for text, each in zip(texts, encoder.embed_all(texts, Progress()), strict=True)
    )
    assert river @ stream > river @ money
    monkeypatch.setattr(encoding, "_loaded", None)
    assert len(encoder.embed_all(texts, Progress())) == 3


def test_the_tree_splits_only_where_the_labels_differ():
    vectors = np.repeat(np.eye(3), 30, axis=0) + np.random.default_rng(1).normal(0, 0.05, (90, 3))
    labels = np.arange(90) < 30
    found = nearest(vectors, centres(vectors, labels, Stop(10, 0.05)))
    assert len(set(found)) == 2 and len(set(found[labels])) == len(set(found[~labels])) == 1


def test_a_study_has_both_tables_and_its_classifier_is_kept_as_data(workspace, services):
    entry = study_of(workspace, services, requests())
    assert (len(entry.body.rows), len(entry.body.lans), entry.body.sides) == (20, 3, ("casual", "formal"))
    assert min(row.in_domain.accuracy for row in entry.body.rows[2:10]) > 0.9
    texts = LabStudies(workspace).evidence(entry.id).texts[::17]
    readings = scorer_of(workspace, services, entry).read([each.text for each in texts], Progress())
    assert [each.score for each in readings] == pytest.approx([each.score for each in texts], abs=1e-3)
    assert readings[0].level.endswith("formal")


def test_another_computers_last_digits_change_no_figure_and_no_cluster(workspace, services, monkeypatch):
    here = study_of(workspace, services, requests())
    tokenizer, session = encoding._loaded(encoders()["minilm"].path)
    lot = np.random.default_rng(46)
    asked = []

    def run(outputs, inputs):
        asked.append(inputs)
        [vectors] = session.run(outputs, inputs)
        return [vectors + lot.normal(0, COMPUTERS_DIFFER_BY, vectors.shape).astype(np.float32)]

    monkeypatch.setattr(encoding, "_loaded", lambda path: (tokenizer, SimpleNamespace(run=run)))
    monkeypatch.setattr(
        encoding.Encoder, "embed_all", lambda self, texts, progress: [self.embed(text, progress) for text in texts]
    )
    there = study_of(workspace, services, requests())
    assert len(asked) == 180 and there.body.rows == here.body.rows
    first, second = (Classifier.unpacked(LabStudies(workspace).classifier(entry.id)) for entry in (here, there))
    for kind, clusters in first.clusters.items():
        for name, own in clusters.items():
            assert second.clusters[kind][name] == pytest.approx(own, abs=COMPUTERS_DIFFER_BY)


def test_nothing_is_fitted_on_the_test_parts_labels(workspace, services):
    table, other = requests(), {"formal": "casual", "casual": "formal"}
    flipped = Table(
        table.columns, [[text, other[label] if part_of(text) == TEST else label] for text, label in table.rows]
    )
    first, second = (study_of(workspace, services, each) for each in (table, flipped))
    assert LabStudies(workspace).classifier(first.id)[100:4000] == LabStudies(workspace).classifier(second.id)[100:4000]
    for one, two in zip(first.body.rows, second.body.rows, strict=True):
        assert one.in_domain.accuracy + two.in_domain.accuracy == pytest.approx(1)


def test_only_texts_that_are_learnt_from_take_corrections(workspace, services):
    for text, _ in requests().rows:
        LabStudies(workspace).correct(text, [Marked("deference", 0, 1)])
    for text in LabStudies(workspace).evidence(study_of(workspace, services, requests()).id).texts:
        assert (text.acts == [Marked("deference", 0, 1)]) == (text.part != TEST)


def test_a_high_accuracy_from_a_rare_label_is_not_called_a_success(workspace, services):
    lot = random.Random(46)
    rows = [
        [f"{text} {n}", "hostile" if lot.random() < 0.1 else "friendly"] for n in "12" for text, _ in requests().rows
    ]
    study = study_of(workspace, services, Table(["text", "label"], rows)).body
    assert "not clearly better than guessing" in lab_figures.verdict(study)
    assert "Always answering “friendly” would be right in" in lab_figures.cautions(study)[0]


def test_a_study_says_what_it_could_not_read(workspace, services):
    rows = [
        [f"{'请您帮我看' if n % 2 else '你为什么删'}{chr(0x4E00 + n)}", "yes" if n % 2 else "no"] for n in range(100)
    ]
    rows[0][0] += "了" * 300
    study = study_of(workspace, services, Table(["text", "label"], rows)).body
    assert "do not look like English" in study.notes[0] and "about 200 words, of 1 text" in study.notes[1]
    assert study.rows[2].in_domain.accuracy == 1


def test_shuffled_labels_give_chance_accuracy_on_the_test_part(workspace, services, public_data):
    texts = read_file(public_data.file("politeness/wikipedia.annotated.csv")).column("Request")[:900]
    labels = random.Random(46).sample(["yes", "no"] * 450, 900)
    study = study_of(
        workspace, services, Table(["text", "label"], list(map(list, zip(texts, labels, strict=True))))
    ).body
    accuracies = [row.in_domain.accuracy for row in study.rows]
    low, high = wilson(0.5, study.rows[0].in_domain.n)
    assert low < np.mean(accuracies) < high and max(accuracies) < 0.62


def test_a_model_marks_the_acts_once(workspace, services, server):
    server.answer = lambda seen: json.dumps(
        [{"act": "request", "text": seen.text.split()[0]}, {"act": "hedging", "text": "§"}]
    )
    for _ in range(2):
        study = study_of(workspace, services, requests(), marker=model_at(server)).body
    assert (
        len(server.seen) == 180
        and "180 spans" in study.notes[0]
        and study.recipe.marks_by == "model-labelled by test-model"
    )


def test_the_command_prints_both_domains(tmp_path):
    other = Table(["text", "label"], [[f"{text} Today.", label] for text, label in requests().rows])
    own, cross = write_csv(tmp_path / "a.csv", requests()), write_csv(tmp_path / "b.csv", other)
    done = tonebench("lab", own, "--cross", cross, "--upper", "Casual", "--workspace", tmp_path / "w", "--json")
    with Workspace(tmp_path / "w") as workspace:
        assert LabStudies(workspace).all()[0].body.sides == ("formal", "casual")
    rows = json.loads(done.stdout)["rows"]
    assert len(rows) == 20 and all(0.5 < row["in_domain"] <= 1 and 0.5 < row["cross_domain"] <= 1 for row in rows)
