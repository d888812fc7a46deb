"""A Lab study as tables and charts."""

from collections import Counter
from typing import Any

from workbench.analysis.stats.intervals import newcombe, wilson
from workbench.reports.charts.figures import Axis, Figure, Grid, Mark, Rows, Scatter, Sheet, Value
from workbench.studies.aljanaideh.acts import ACTS
from workbench.studies.aljanaideh.corpus import TRAINING
from workbench.studies.aljanaideh.study import Row, Study, StudyEvidence, Tally
from workbench.system.text.phrases import count, shorten

_MAP_POINTS = 400
_DOTS_ROOM = 0.02  # at an axis's ends
_LOPSIDED = 0.6  # with this share of texts on one side, accuracy alone misleads


def verdict(study: Study) -> str:
    """On the classifier that is kept."""
    row = _kept(study)
    (lower, upper) = study.sides
    own = row.in_domain
    other = row.cross_domain
    low, high = wilson(own.accuracy, own.n)
    figures = (
        f"{own.accuracy:.0%} of {own.n:,} texts that it had not seen (95% interval {low:.0%} to {high:.0%})"
        f"{f', and in {other.accuracy:.0%} of those from {study.names[1]}' if other else ''}."
    )
    # Guessing calls a text upper as often whichever side it is on, and may still be right nearly always.
    (_, false_alarms), (_, hits) = own.counts
    lowers, uppers = map(sum, own.counts)
    if newcombe(hits / uppers, uppers, false_alarms / lowers, lowers).low > 0:
        return f"The kept classifier told {upper} from {lower} in {figures}"
    return f"The kept classifier was not clearly better than guessing. It was right in {figures}"


def meaning(study: Study) -> list[str]:
    """How to read the table, for someone who has not read the paper."""
    lower, upper = study.sides
    simplest, *_ = (row for row in study.rows if row.classifier == "LR")
    return [
        f"A classifier is a program that learns from examples to tell {upper} texts from {lower} ones. Each row of "
        "the table lets it see other clues, and says how often it was then right on new texts. A coin toss gets 50%.",
        "Strategies are stock signs of politeness, such as “please”. Unigrams are single words. Word clusters tell a "
        "word's uses apart, and act clusters do so for speech acts, such as warm and curt ways to thank.",
        f"With {simplest.features.lower()} alone it was right in {simplest.in_domain.accuracy:.0%} of the texts. The "
        f"one that was kept uses {study.saved.lower()}, and was chosen without looking at the test texts. Rows whose "
        "ranges overlap widely may differ by luck.",
    ]


def cautions(study: Study) -> list[str]:
    row = _kept(study)
    said = []
    for name, tally in zip(study.names, (row.in_domain, row.cross_domain), strict=True):
        sizes = [sum(own) for own in tally.counts] if tally else []
        if tally and max(sizes) >= _LOPSIDED * tally.n:
            found = " and ".join(f"{tally.counts[at][at]:,} of {sizes[at]:,} {study.sides[at]}" for at in (1, 0))
            said.append(
                f"Always answering “{study.sides[sizes[1] > sizes[0]]}” would be right in {max(sizes) / tally.n:.0%} "
                f"of the test texts of {name}. The kept classifier found {found} texts."
            )
    return said + study.notes


def accuracies(study: Study) -> Rows:
    """The rows of the table that are logistic regressions, as the kept classifier is."""
    rows = [row for row in study.rows if row.classifier == "LR"]
    marks = []
    lowest = 0.5
    for place, row in enumerate(rows):
        for series, tally in enumerate((row.in_domain, row.cross_domain)):
            if tally:
                tip = f"{row.features}\n{study.names[series]}\n{tally.accuracy:.1%} of {count(tally.n, 'text')}"
                interval = wilson(tally.accuracy, tally.n)
                lowest = min(lowest, interval.low)
                marks.append(Mark(tally.accuracy, place, f"{tally.accuracy:.1%}", tip, series, interval))
    return Rows(
        "Which clues help?",
        "How often a logistic regression on each set of clues was right on new texts, with 95% intervals.",
        [row.features for row in rows],
        [name for name in study.names if name],
        Axis("Accuracy", lowest - _DOTS_ROOM, 1 + _DOTS_ROOM, 100, "%"),
        marks,
        bars=False,
        line=(0.5, "a coin toss"),
    )


def table_3(study: Study) -> Sheet:
    own = study.rows[0].in_domain
    other = study.rows[0].cross_domain
    domains = range(2 if other else 1)
    his = study.sides[1] == "polite"  # his figures say nothing of other labels
    rows: list[list[Value]] = [[row.features, row.classifier] for row in study.rows]
    columns = ["Features", "Classifier"]
    for domain in domains:
        columns += [("In domain, %", "Across domains, %")[domain], *[("Paper", "Paper, across")[domain]] * his]
        for cells, row in zip(rows, study.rows, strict=True):
            cells += [_accuracy((row.in_domain, row.cross_domain)[domain]), *[_paper(row, domain)] * his]
    caption = (
        f"Accuracy with 95% intervals, on {own.n:,} test texts of {study.names[0]}"
        f"{f' and {other.n:,} of {study.names[1]}' if other else ''}. "
        "SVM and LR are two ways to learn: a support vector machine and a logistic regression. "
        f"Acts are {study.recipe.marks_by}; the encoder is {study.recipe.encoder}."
    )
    caption += " The paper's figures are for Wikipedia and Stack Exchange, with another split." * his
    return Sheet("Accuracy by features, as in Aljanaideh's Table 3", caption, columns, rows)


def lans_sheet(study: Study) -> Sheet:
    rows: list[list[Value]] = []
    for row in study.lans:
        shares = ["" if share is None else f"{share:.2f}" for share in row.in_domain.precision_recall_f1()]
        rows.append([row.classifier, _accuracy(row.in_domain), *shares])
    caption = f"On ConvoKit's 21 strategies. Precision, recall and F1 are those of “{study.sides[1]}”."
    return Sheet("Lans's classifiers", caption, ["Classifier", "Accuracy, %", "Precision", "Recall", "F1"], rows)


def confusions(study: Study) -> list[Grid]:
    return [_confusion(row, study) for row in study.lans]


def act_shares(study: Study, evidence: StudyEvidence) -> Rows:
    training = [text for text in evidence.texts if text.part == TRAINING]
    marks = []
    for series, side in enumerate((True, False)):
        own = [{mark.act for mark in text.acts} for text in training if text.label == side]
        having = Counter(act for acts in own for act in acts)
        for row, act in enumerate(ACTS):
            share = having[act] / len(own)
            tip = f"{having[act]:,} of {count(len(own), f'{study.sides[side]} text')}"
            marks.append(
                Mark(share, row, f"{share:.0%}   {having[act]:,} of {len(own):,}", tip, series, wilson(share, len(own)))
            )
    caption = (
        f"The share of training texts that have each act, with 95% intervals. The acts are {study.recipe.marks_by}."
    )
    names = [act.capitalize() for act in ACTS]
    return Rows("Speech acts by side", caption, names, study.sides[::-1], Axis("Texts", 0, 1, 100, "%"), marks)


def act_clusters(study: Study, evidence: StudyEvidence, act: str) -> list[Sheet | Figure]:
    clusters = [cluster for cluster in evidence.clusters if cluster.act == act]
    total = sum(len(cluster.members) for cluster in clusters)
    marks = []
    rows = list[list[Value]]()
    for series, cluster in enumerate(clusters):
        said = [evidence.texts[member.text].text[member.start : member.end] for member in cluster.members]
        typical = " | ".join(list(dict.fromkeys(shorten(words, 60) for words in said))[:3])
        rows.append([cluster.number, len(said), f"{cluster.upper_share:.0%}", f"{cluster.weight:+.2f}", typical])
        for member, words in list(zip(cluster.members, said, strict=True))[:: total // _MAP_POINTS + 1]:
            label = evidence.texts[member.text].label
            tip = f"{shorten(words, 120)}\nCluster {cluster.number}, {study.sides[label]}"
            marks.append(Mark(member.x, member.y, "", tip, series, strength=label, leads_to=member.text))
    columns = ["Cluster", "Size", study.sides[1].capitalize(), "Weight", "Typical examples"]
    table = Sheet(
        f"Clusters of {act}",
        f"From the training texts. A weight above zero speaks for {study.sides[1]}.",
        columns,
        rows,
    )
    across = _map_axis("First", [mark.x for mark in marks])
    up = _map_axis("Second", [mark.y for mark in marks])
    caption = f"{len(marks):,} of {count(total, 'span')}. A filled mark is from a text that is {study.sides[1]}."
    names = [f"Cluster {cluster.number}" for cluster in clusters]
    return [table, Scatter(f"Map of {act}", caption, across, up, marks, names)]


def study_json(study: Study) -> dict[str, Any]:
    """For `lab --json`. Its keys are a public interface."""

    def entry(row: Row) -> dict[str, Any]:
        own = row.in_domain
        other = row.cross_domain
        return {
            "features": row.features,
            "classifier": row.classifier,
            "in_domain": own.accuracy,
            "cross_domain": other and other.accuracy,
            "in_domain_interval": wilson(own.accuracy, own.n),
            "cross_domain_interval": other and wilson(other.accuracy, other.n),
            "development": row.development,
        }

    lans = []
    for row in study.lans:
        precision, recall, f1 = row.in_domain.precision_recall_f1()
        lans.append(
            entry(row) | {"precision": precision, "recall": recall, "f1": f1, "confusion": row.in_domain.counts}
        )
    about = {"marks": study.recipe.marks_by, "encoder": study.recipe.encoder, "warnings": cautions(study)}
    return {"rows": list(map(entry, study.rows)), "lans": lans, **about}


def _kept(study: Study) -> Row:
    return next(row for row in study.rows if (row.features, row.classifier) == (study.saved, "LR"))


def _confusion(row: Row, study: Study) -> Grid:
    sides = study.sides
    marks = []
    for y, counts in enumerate(row.in_domain.counts):
        for x, n in enumerate(counts):
            shade = n / sum(counts) * (1 if x == y else -1)
            tip = f"{n:,} {sides[y]} texts were called {sides[x]}"
            marks.append(Mark(x, y, f"{n:,}", tip, strength=shade, value=n))
    title = f"Confusion matrix: {row.classifier}"
    return Grid(title, "Counts of test texts.", sides, sides, ("Truth", "Prediction"), marks)


def _accuracy(tally: Tally | None) -> str:
    if tally is None:
        return ""
    low, high = wilson(tally.accuracy, tally.n)
    return f"{tally.accuracy * 100:.1f} ({low * 100:.0f}–{high * 100:.0f})"


def _paper(row: Row, domain: int) -> str:
    return f"{row.paper[domain] * 100:.1f}" if row.paper else ""


def _map_axis(name: str, values: list[float]) -> Axis:
    return Axis(f"{name} main direction", min(values, default=0) - 0.02, max(values, default=0) + 0.02)
