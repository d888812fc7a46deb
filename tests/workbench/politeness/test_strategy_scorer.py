from workbench.progress import Progress


def test_strategies_are_scored_and_highlighted_where_they_stand(scorer):
    text = "  😀 Café time. Thanks! Could you please check this?"
    polite, rude, empty = scorer.read([text, "So why did you do this terrible thing?", ""], Progress())
    assert polite.score > 0.7 and rude.score < 0.2 and not empty.highlights
    marked = {text[each.start : each.end]: each for each in polite.highlights}
    assert marked["Thanks"].name == "Thanks" and marked["Thanks"].effect > 0
