"""A prompt's owner, from Home to a decision."""

from pypdf import PdfReader
from PySide6.QtWidgets import QApplication

from tests.support.comparing import CURRENT, REWRITE, add_models, sheet_of_tickets

TO_THE_DECISION = [
    "Next",
    "Paste them",
    "Add to the workspace",
    "Next",
    "Suggest checks",
    "Add 2 checks",
    "Next",
    "Compare",
]


def paste_prompts(user, server):
    add_models(user.workspace, server)
    user.click("Compare my two prompts")
    user.find("Current prompt").setPlainText(CURRENT)
    user.find("Rewrite prompt").setPlainText(REWRITE)


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_ten_clicks_find_a_planted_regression_and_save_the_summary(user, server, answers, tmp_path):
    paste_prompts(user, server)
    QApplication.clipboard().setText(sheet_of_tickets())
    for name in TO_THE_DECISION:
        user.click(name)
    answers.append(tmp_path / "summary.pdf")
    user.click("Save a one-page summary")
    assert user.clicks == 10
    [page] = pages_of(tmp_path / "summary.pdf")
    for text in (user.text, page):
        assert "Keep Current." in text and "fails “Never promise a refund” in 12 of 80 replies" in text
    assert "You will get a full refund." in page and "$" in page
    assert "Address the customer as Customer " in server.seen[0].body["messages"][0]["content"]

    user.click("Never promise a refund for Rewrite")
    assert "12 trials" in user.text and "It promises money back." in user.text
    user.pick("Views", "Finding")
    user.click("Run again")
    user.find("Rewrite prompt").setPlainText(CURRENT.replace("brief", "short"))
    bought = len(server.seen)
    for name in ("Next", "Next", "Next", "Compare"):
        user.click(name)
    assert len(server.seen) == bought + 80  # the replies are now the same as before, so the judge is not asked
    user.click("12 items got better")
    assert "12 trials" in user.text


def test_inputs_are_drafted_and_marked(user, server):
    paste_prompts(user, server)
    server.answer = lambda seen: "<input>Where is it? <customer_name>Ann</customer_name></input>"
    user.click("Next")
    user.click("Have a model draft them")
    assert "$" in user.text and not server.seen
    user.click("Draft them")
    assert "1 model-written input" in user.text and user.find("Fill {customer_name} from").value == "customer_name"
