"""A prompt's owner meets no word of statistics, until they unfold something or open Tables."""

import re

from tests.support.documents import page_of
from tests.support.driving import start_run
from tests.support.scenarios.comparing import KINDNESS, NO_PROMISE, PREFERENCE, judged_design
from ui.widgets.tables import TextTable
from workbench.reports.document import one_page_summary
from workbench.runs.results import results_of_run

STATISTICS = re.compile(
    r"\b(?:p(?= [<=]| under|-value)|(?:adjusted|corrected) p|intervals?|significan\w+|Holm|Bonferroni|baselines?|"
    r"variants?|trials?|seed(?:ed)?|paired|clusters?|permutation|anytime-valid|alpha|standard deviation|variance|"
    r"whiskers|n(?= =| counts)|items?|reused|held)\b",
    re.IGNORECASE,
)


def test_results_and_summary_have_no_word_of_statistics(user, server):
    design = judged_design(user.workspace, server, (PREFERENCE, NO_PROMISE, KINDNESS), items=40)
    start_run(user, design)
    rewrite = design.variants[1]
    again = rewrite.but(template=rewrite.template.model_copy(update={"user": f"{rewrite.template.user} Thanks."}))
    id = start_run(user, design.but(variants=[design.variants[0], again]))  # a second try is checked for luck
    seen = [page_of(one_page_summary(user.workspace, results_of_run(user.workspace, id)))]
    for view in ("Finding", "Replies", "Can I trust it?", "Cost"):
        user.pick("Views", view)
        seen += [user.text, *(f"{chart.title} {chart.caption}" for chart in user.charts())]
    user.pick("Views", "Tables")
    seen += [heading for table in user.all(TextTable) for heading in table.rows.columns[:3]]
    text = "\n".join(seen)
    assert "Scorecard" in text and "This is try 2" in text and "along the thin line" in text
    assert [line for line in text.splitlines() if STATISTICS.search(line)] == []
