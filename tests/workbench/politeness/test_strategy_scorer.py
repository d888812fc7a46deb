from workbench.system.progress import Progress


def test_strategies_are_scored_and_highlighted_where_they_stand(scorers):
    text = "  😀 Café time. Thanks! Could you please check this?"
    polite, rude, empty = scorers.get("lans").read([text, "So why did you do this terrible thing?", ""], Progress())
    assert polite.score > 0.7 and rude.score < 0.2 and empty.notice
    marked = {text[each.start : each.end]: each for each in polite.highlights}
    assert marked["Thanks"].name == "Gratitude" and marked["Thanks"].effect > 0
