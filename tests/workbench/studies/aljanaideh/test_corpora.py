import itertools
import json

import pytest

from tests.support.corpora import requests
from tests.support.experiments import add_dataset
from training.corpus import read_corpus
from workbench.datasets import DatasetError, Table, read_file
from workbench.studies.aljanaideh.corpus import TEST, Columns, corpus_of, same_text
from workbench.studies.aljanaideh.corpus_tables import guess_columns
from workbench.studies.aljanaideh.stored_corpora import corpora_of, import_corpus, table_of
from workbench.studies.aljanaideh.study import CorpusSource, StudySetup
from workbench.system.progress import Progress

COLUMNS = Columns(text="text", label="label")


@pytest.mark.parametrize(("name", "tested", "in_twin"), [("wikipedia", 422, 85), ("stack-exchange", 683, 83)])
def test_the_stanford_corpora_are_tested_only_on_texts_that_the_live_scorer_never_saw(
    name, tested, in_twin, public_data
):
    table = read_file(path := public_data.file(f"politeness/{name}.annotated.csv"))
    corpus = corpus_of(name, table, guess_columns(table))
    seen = {same_text(each.text) for each in read_corpus(path) if each.part != TEST}
    assert corpus.sides == ("impolite", "polite")
    assert corpus.parts.count(TEST) == public_data.either(published=tested, twin=in_twin)
    assert not seen & set(map(same_text, corpus.only(TEST).texts))


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (requests().rows[80:100], "20 usable texts"),
        (requests().rows[:60], "only one value"),
        (requests().rows[:92], "too few “casual”"),
    ],
)
def test_an_unusable_corpus_gets_a_clear_message(rows, words):
    with pytest.raises(DatasetError, match=words):
        corpus_of("Mine", Table(["text", "label"], rows), COLUMNS)


def test_texts_repeated_across_a_corpuss_own_split_are_left_out_and_reported():
    rows = [[*row, "test" if n % 4 == 0 else "train"] for n, row in enumerate(requests().rows)]
    corpus = corpus_of(
        "Mine", Table(["text", "label", "split"], [*rows, [rows[1][0].upper(), "formal", "test"]]), COLUMNS
    )
    assert corpus.parts.count(TEST) == 45 and "1 text of Mine occurred in two parts" in corpus.notes[0]


def test_a_labels_spelling_does_not_count_and_a_third_label_is_reported():
    rows = requests().rows
    rows[0][1], rows[-1][1] = " Ｆormal. ", "causal"
    corpus = corpus_of("Mine", Table(["text", "label"], rows), COLUMNS)
    assert corpus.labels[0] and corpus.notes == ["These labels all count as “not formal”: casual and causal."]


def test_a_convokit_folder_is_a_corpus(workspace, tmp_path):
    lines = (
        json.dumps({"id": n, "text": text, "meta": {"Binary": n % 3 - 1, "parsed": []}})
        for n, (text, _) in enumerate(requests().rows)
    )
    (tmp_path / "utterances.jsonl").write_text("\n".join(lines), encoding="utf-8")
    table = table_of(workspace, import_corpus(workspace, tmp_path, Progress()))
    corpus = corpus_of("Mine", table, guess_columns(table))
    assert len(corpus.texts) == 120 and corpus.notes == ["Left out of Mine as neither impolite nor polite: 60 texts."]


def relabelled(labels):
    rows = [[text, label] for (text, _), label in zip(requests().rows, itertools.cycle(labels))]
    return Table(["text", "label"], rows)


@pytest.mark.parametrize("missing", ["NA", "nan", "None", "?", ""])
def test_a_missing_rating_leaves_its_text_out_and_the_scale_as_it_is(missing):
    table = relabelled("12345")
    table.rows[2][1] = missing
    corpus = corpus_of("Mine", table, COLUMNS)
    assert corpus.sides == ("low label", "high label") and not corpus.labels[0]
    assert corpus.notes[0] == "Left out of Mine for want of a label or a rating: 1 text."


@pytest.mark.parametrize(
    ("labels", "sides"),
    [
        (["1", "2"], ("1", "2")),
        (["-1", "1"], ("-1", "1")),
        (["höflich", "unhöflich"], ("unhöflich", "höflich")),
        (["courteous", "rude"], ("rude", "courteous")),
        (["very polite", "polite", "neutral", "impolite", "very impolite"], ("impolite", "polite")),
    ],
)
def test_the_side_that_scores_high_is_guessed(labels, sides):
    assert corpus_of("Mine", relabelled(labels), COLUMNS).sides == sides


@pytest.mark.parametrize(
    ("own", "other"), [(["polite", "gruff"], ["civil", "gruff"]), (["polite", "neutral"], ["neutral", "impolite"])]
)
def test_another_domains_sides_follow_a_label_that_both_corpora_have(workspace, own, other):
    table = Table(["text", "label"], [[f"{text} Today.", label] for text, label in relabelled(other).rows])
    corpus, cross = (
        CorpusSource(dataset=add_dataset(workspace, each), columns=COLUMNS) for each in (relabelled(own), table)
    )
    _, tested = corpora_of(workspace, StudySetup(corpus=corpus, cross=cross))
    assert tested.labels == [dict(table.rows)[text] == other[0] for text in tested.texts]
    assert tested.sides == (other[1], other[0])


def test_the_middle_of_three_ratings_is_left_out_although_a_text_was_rated_twice():
    table = relabelled("11223")
    corpus = corpus_of("Mine", Table(table.columns, [*table.rows, [table.rows[0][0], "2"]]), COLUMNS)
    assert (corpus.labels.count(False), corpus.labels.count(True)) == (72, 36)


def test_a_text_with_a_row_for_each_rater_counts_once():
    table = relabelled("15")
    rows = [[text, rating] for text, usual in table.rows for rating in (usual, usual, "4" if usual == "1" else "2")]
    corpus = corpus_of("Mine", Table(table.columns, rows), COLUMNS)
    assert corpus.labels == [False, True] * 90 and "180 texts of Mine had several rows" in corpus.notes[0]


@pytest.mark.parametrize(
    ("parts", "words"), [(["train", "val"], "names no test part"), (["train", "eval", "test"], "“eval” counted as")]
)
def test_a_split_column_is_never_the_label_and_is_never_overruled_in_silence(parts, words):
    rows = [[*row, part] for row, part in zip(requests().rows, itertools.cycle(parts))]
    table = Table(["text", "formality", "split"], rows)
    assert words in corpus_of("Mine", table, guess_columns(table)).notes[0]
