"""A support desk's log with pictures, a policy and a tool, in which the test says whose replies are right."""

import io
import re

from PIL import Image as Drawing

from tests.support.experiments import model_at
from tests.support.stand_ins.server import completion
from workbench.chat import Image, Message, Role, Tool
from workbench.chat.stored import dump_messages, dump_pictures
from workbench.datasets import Roles, Table
from workbench.experiments.design import ChosenModel, Design, Variant, keep_document
from workbench.prompts import Template
from workbench.providers import Price
from workbench.system.progress import Progress

RULE = "Shoes that were worn outdoors are taken back only within seventeen days of their delivery"
POLICY = f"Returns policy\n\n{RULE}. " + "Keep the receipt and the box that it came in, please. " * 80
OLD_PROMPT = "You are the old bot of the shop."
LOOKUP = Tool(name="lookup", description="Finds an order", result="Order {{ order }} left the warehouse.")
HELPS = {"name": "Helps", "kind": "judge_check", "question": "Does the reply help?"}
LOG = Variant.of_the_log()
MINE = Variant(name="Mine", template=Template(system="Be exact. {{ documents }}", user="{{ question }}"))
TERSE = Variant(name="Terse", template=Template(system="Say little.", user="Briefly: {{ question }}"))


def picture(workspace, colour):
    file = io.BytesIO()
    Drawing.new("RGB", (400, 100), colour).save(file, "PNG")
    return Image(f"{colour}.png", workspace.attachments.add(file.getvalue()), "image/png", 400, 100)


def desk(workspace, server, variants, *, items=24, is_log_good=False, **settings):
    """Mine helps and Terse does not. With a tool on offer, a model first calls it."""
    server.answer = _answer
    rows = []
    for n in range(items):
        history = [Message.of(Role.SYSTEM, OLD_PROMPT), Message.of(Role.USER, f"My <b>shoes</b> of order {n} hurt.")]
        history.append(Message.of(Role.ASSISTANT, "Sorry to hear that. Were they worn?"))
        shown = dump_pictures([picture(workspace, "teal" if n % 2 else "orange")])
        sent = f"LOGGED-{n}: {'You may return them.' if is_log_good else 'No idea.'}"
        rows.append([f"T{n}", dump_messages(history), "Yes, once. Can I return them?", shown, sent])
    table = Table(["ticket", "history", "question", "photo", "recorded_reply"], rows)
    roles = Roles(id="ticket", question="question", history="history", attachment="photo")
    price = Price(input=1, output=1)
    usual = {"measures": [HELPS], "documents": [keep_document(workspace, "policy.pdf", POLICY)]}
    return Design(
        dataset=workspace.datasets.add_table("Chats", table, roles, "open", Progress()),
        task="open",
        variants=variants,
        models=[ChosenModel(model=model_at(server, price=price))],
        judge=ChosenModel(model=model_at(server, "judge", price=price)),
        **usual | settings,
    )


def _answer(seen):
    messages = seen.body["messages"]
    if seen.body["model"] == "judge":
        asked = str(messages[-1]["content"])
        if "<reply_a>" in asked.lower():
            return "[[A]]" if "may return" in asked[: asked.lower().index("<reply_b>")] else "[[B]]"
        if "may return" in asked:
            return f"It follows the policy: “{RULE.upper()}”. [[yes]]"
        return "It does not say what the customer can do.\nVerdict: [[no]]"
    if "tools" in seen.body and messages[-1]["role"] == "user":
        order = re.search(r"order (\d+)", str(messages))[1]
        call = {"id": "c", "type": "function", "function": {"name": "lookup", "arguments": f'{{"order": "X{order}"}}'}}
        return completion(None, finish="tool_calls", tool_calls=[call])
    return f"You may return them. {RULE}." if "Be exact" in messages[0]["content"] else "Hard to say."
