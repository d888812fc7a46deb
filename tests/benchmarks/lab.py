"""The Lab's table for Aljanaideh's study, and how far it moves under the noise by which computers differ.

python -m tests.benchmarks.lab

It also scores the Stack Exchange requests without the stretch of rows whose ratings do not fit their texts.
"""

from contextlib import closing

import numpy as np

from tests.support.corpora import COMPUTERS_DIFFER_BY
from tests.support.public_data import FOLDER
from training.corpus import MISRATED
from workbench.datasets import read_file
from workbench.studies.aljanaideh.corpus import TEST, Columns, Corpus, corpus_of
from workbench.studies.aljanaideh.models.encoders import Embedded, encoders
from workbench.studies.aljanaideh.models.features import Observed
from workbench.studies.aljanaideh.parser import Parser
from workbench.studies.aljanaideh.tables import tables
from workbench.system.progress import Progress

COLUMNS = Columns(text="Request", label="Normalized Score")
COMPUTERS = 10


def observe(texts):
    embedded = encoders()["minilm"].embed_all(texts, Progress())
    with closing(Parser()) as parser:
        parsed = parser.read(texts, Progress())
    return [Observed(text, *parse, tokens) for text, parse, tokens in zip(texts, parsed, embedded, strict=True)]


def with_noise(seen, random):
    vectors = seen.embedded.vectors
    noise = random.normal(0, COMPUTERS_DIFFER_BY, vectors.shape).astype(vectors.dtype)
    return Observed(seen.text, seen.strategies, seen.acts, Embedded(seen.embedded.spans, vectors + noise))


def percentages(rows):
    return 100 * np.array([[row.in_domain.accuracy, row.cross_domain.accuracy] for row in rows])


def rows_without(left_out, corpus, cross, observed):
    kept = [index for index, text in enumerate(cross.texts) if text not in left_out]
    rest = Corpus(cross.name, cross.sides, [cross.texts[i] for i in kept], [cross.labels[i] for i in kept])
    return tables(corpus, rest, [seen for seen in observed if seen.text not in left_out], Progress()).rows


if __name__ == "__main__":
    wikipedia = corpus_of("Wikipedia", read_file(FOLDER / "politeness" / "wikipedia.annotated.csv"), COLUMNS)
    table = read_file(FOLDER / "politeness" / "stack-exchange.annotated.csv")
    exchange = corpus_of("Stack Exchange", table, COLUMNS).only(TEST)
    observed = observe(wikipedia.texts + exchange.texts)
    whole = tables(wikipedia, exchange, observed, Progress()).rows
    sound = rows_without(set(table.column("Request")[MISRATED.start : MISRATED.stop]), wikipedia, exchange, observed)
    print(f"| Features | Classifier | In domain | All {whole[0].cross_domain.n} | Sound {sound[0].cross_domain.n} |")
    for row, (own, other), (_, rest) in zip(whole, percentages(whole), percentages(sound), strict=True):
        print(f"| {row.features} | {row.classifier} | {own:.1f} | {other:.1f} | {rest:.1f} |")
    for seed in range(COMPUTERS):
        random = np.random.default_rng(seed)
        rows = tables(wikipedia, exchange, [with_noise(seen, random) for seen in observed], Progress()).rows
        print(f"Noise {seed + 1}: a figure moved by at most {abs(percentages(rows) - percentages(whole)).max():.1f}")
