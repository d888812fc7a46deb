"""Logs of conversations, in the shapes that people have them."""

import csv
import json
import zipfile

import pytest

from workbench.chat.stored import load_messages, load_tool_calls, load_tools
from workbench.datasets import DatasetError, LogOptions, ReadOptions, guess_roles, read_data, turns_in

ASKED = "Where is order 7?"
LOOKUP = {"name": "lookup", "description": "Finds an order", "parameters": {"type": "object", "properties": {}}}
# What each shape below says, before its last question.
WITH_A_TOOL = [
    ("system", "Be brief."),
    ("user", ASKED),
    ("assistant", 'lookup({"order": 7})'),
    ("tool", "In Leeds"),
    ("assistant", "It is in Leeds."),
]
OPENAI = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": [{"type": "text", "text": ASKED}]},
    {
        "role": "assistant",
        "content": None,
        "tool_calls": [{"id": "c", "type": "function", "function": {"name": "lookup", "arguments": '{"order": 7}'}}],
    },
    {"role": "tool", "tool_call_id": "c", "content": "In Leeds"},
    {"role": "assistant", "content": "It is in Leeds."},
    {"role": "user", "content": "And then?"},
]
ANSWER = {"role": "assistant", "content": "Then York."}
TOOLS = [{"type": "function", "function": LOOKUP}, {"type": "web_search"}]


def jsonl(folder, records):
    (path := folder / "log.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def sheet(folder, rows):
    with (path := folder / "log.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def items(path, **choices):
    table = read_data(path, ReadOptions(log=LogOptions(**choices)))
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def said(item):
    earlier = [(message.role, message.shown) for message in load_messages(item["history"])]
    return earlier, item["question"], item.get("recorded_reply", "")


def langchain(kind, content, **more):
    return {"lc": 1, "type": "constructor", "id": ["langchain", kind], "kwargs": {"content": content, **more}}


def otel(role, **part):
    return {"role": role, "parts": [{"type": "text", **part}]}


def span(**attributes):
    listed = [{"key": key.replace("__", "."), "value": {"stringValue": text}} for key, text in attributes.items()]
    return {"resourceSpans": [{"scopeSpans": [{"spans": [{"traceId": "t", "attributes": listed}]}]}]}


SHAPES = {
    "OpenAI": [{"messages": [*OPENAI, ANSWER], "tools": TOOLS}],
    "a batch": [
        {"custom_id": "1", "body": {"messages": OPENAI, "tools": TOOLS}, "response": {"choices": [{"message": ANSWER}]}}
    ],
    "Responses": [
        {
            "instructions": "Be brief.",
            "tools": [{"type": "function", **LOOKUP}],
            "input": [
                {"role": "user", "content": [{"type": "input_text", "text": ASKED}]},
                {"type": "reasoning", "summary": []},
                {"type": "function_call", "call_id": "c", "name": "lookup", "arguments": '{"order": 7}'},
                {"type": "function_call_output", "call_id": "c", "output": "In Leeds"},
                *OPENAI[4:],
            ],
            "output": [
                {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Then York."}]}
            ],
        }
    ],
    "Anthropic": [
        {
            "system": [{"type": "text", "text": "Be brief."}],
            "tools": [{"name": "lookup", "input_schema": LOOKUP["parameters"], "cache_control": {}}],
            "messages": [
                {"role": "user", "content": ASKED},
                {
                    "role": "assistant",
                    "content": [
                        {"type": "thinking", "thinking": "Hm."},
                        {"type": "tool_use", "id": "c", "name": "lookup", "input": {"order": 7}},
                    ],
                },
                {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": "In Leeds"}]},
                *OPENAI[4:],
                ANSWER,
            ],
        }
    ],
    "ShareGPT": [
        {
            "system": "Be brief.",
            "tools": json.dumps([LOOKUP]),
            "conversations": [
                {"from": "human", "value": ASKED},
                {"from": "function_call", "value": '{"name": "lookup", "arguments": {"order": 7}}'},
                {"from": "observation", "value": "In Leeds"},
                {"from": "gpt", "value": "It is in Leeds."},
                {"from": "human", "value": "And then?"},
                {"from": "gpt", "value": "Then York."},
            ],
        }
    ],
    "Langfuse": [
        {
            "id": "b",
            "sessionId": "s",
            "timestamp": "2026-01-02",
            "input": json.dumps({"messages": OPENAI, "tools": TOOLS}),
            "output": json.dumps(ANSWER),
        },
        {"id": "a", "sessionId": "s", "timestamp": "2026-01-01", "input": json.dumps(OPENAI[:2]), "output": "No."},
    ],
    "Langfuse without sessions": [
        {"traceId": "a", "type": "GENERATION", "input": OPENAI[:4], "output": OPENAI[4]},
        {"traceId": "b", "type": "SPAN", "input": "search", "output": "hits"},
        {"traceId": "b", "type": "GENERATION", "input": {"messages": OPENAI, "tools": TOOLS}, "output": ANSWER},
    ],
    "LangSmith": [
        {
            "id": "0",
            "trace_id": "0",
            "run_type": "chain",
            "session_id": "project",
            "inputs": {"input": "And then?"},
            "extra": {"metadata": {"thread_id": "t"}},
        },
        {
            "id": "1",
            "trace_id": "0",
            "run_type": "llm",
            "session_id": "project",
            "extra": {"metadata": {"thread_id": "t"}, "invocation_params": {"tools": TOOLS}},
            "inputs": {
                "messages": [
                    [
                        langchain("SystemMessage", "Be brief."),
                        langchain("HumanMessage", ASKED),
                        langchain("AIMessage", "", tool_calls=[{"name": "lookup", "args": {"order": 7}, "id": "c"}]),
                        langchain("ToolMessage", "In Leeds", tool_call_id="c"),
                        langchain("AIMessage", "It is in Leeds."),
                        langchain("HumanMessage", "And then?"),
                    ]
                ]
            },
            "outputs": {"generations": [[{"text": "Then York.", "message": langchain("AIMessage", "Then York.")}]]},
        },
    ],
    "OpenTelemetry": [
        span(
            gen_ai__system_instructions='[{"type": "text", "content": "Be brief."}]',
            gen_ai__tool__definitions=json.dumps(TOOLS),
            gen_ai__input__messages=json.dumps(
                [
                    otel("user", content=ASKED),
                    otel("assistant", type="tool_call", id="c", name="lookup", arguments={"order": 7}),
                    otel("tool", type="tool_call_response", id="c", response="In Leeds"),
                    otel("assistant", content="It is in Leeds."),
                    otel("user", content="And then?"),
                ]
            ),
            gen_ai__output__messages=json.dumps([otel("assistant", content="Then York.")]),
        )
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_item_with_its_tools(shape, tmp_path):
    [item] = items(jsonl(tmp_path, SHAPES[shape]))
    assert said(item) == (WITH_A_TOOL, "And then?", "Then York.")
    assert [tool.name for tool in load_tools(item["tools"])] == ["lookup"]
    history = load_messages(item["history"])
    assert history[2].tool_calls[0].id == history[3].parts[0].call_id != ""


def test_spans_with_numbered_attributes_are_read(tmp_path):
    numbered = {
        "gen_ai.prompt.0.role": "user",
        "gen_ai.prompt.0.content": ASKED,
        "gen_ai.completion.0.content": "Here.",
    }
    spans = [{"name": "db", "attributes": {}}, {"attributes": numbered | {"gen_ai.completion.0.role": "assistant"}}]
    assert list(map(said, items(jsonl(tmp_path, spans)))) == [([], ASKED, "Here.")]


@pytest.mark.parametrize("spell", [json.dumps, repr, lambda messages: json.dumps(json.dumps(messages))])
def test_a_sheet_may_hold_messages_and_one_that_is_cut_short_is_never_sent(spell, tmp_path):
    whole = spell([*OPENAI, ANSWER])
    rows = [
        ["id", "log", "topic", "expected answer"],
        ["a", whole, "Delivery", "York"],
        ["b", whole[:-30], "Other", ""],
    ]
    table = read_data(sheet(tmp_path, rows))
    [item] = items(tmp_path / "log.csv")
    assert said(item) == (WITH_A_TOOL, "And then?", "Then York.")
    roles = guess_roles(table)
    assert (roles.id, roles.group, roles.target) == ("id", "topic", "expected answer")
    assert table.warnings == ["Left out 1 conversation whose JSON is broken or cut short (b)."]


def test_messages_of_an_unknown_shape_are_refused(tmp_path):
    with pytest.raises(DatasetError, match=r"no conversation in it can be used.*a shape that Tonebench does not know"):
        read_data(jsonl(tmp_path, [{"messages": [{"qui": "client", "dit": "Bonjour à tous"}]}] * 2))


def test_every_turn_is_clustered_and_only_the_last_has_the_expected_answer(tmp_path):
    path = jsonl(tmp_path, [{"id": "a", "messages": [*OPENAI, ANSWER], "ideal": "York", "status": "open"}])
    first, second = items(path, cut="every")
    assert said(first) == (WITH_A_TOOL[:1], ASKED, "It is in Leeds.")
    assert [call.name for call in load_tool_calls(first["recorded_tool_calls"])] == ["lookup"]
    assert [(item["item"], item["ideal"]) for item in (first, second)] == [("a/1", ""), ("a/2", "York")]
    assert guess_roles(read_data(path, ReadOptions(log=LogOptions(cut="every")))).cluster == "id"


def test_neither_the_recorded_reply_nor_a_status_is_taken_for_the_right_answer(tmp_path):
    records = [{"messages": [*OPENAI, ANSWER], "status": status} for status in ["open", "closed"] * 5]
    assert guess_roles(read_data(jsonl(tmp_path, records))).target is None
    plain = read_data(sheet(tmp_path, [["id", "words", "recorded_reply"], ["1", "Hi there", "A much longer reply"]]))
    assert (guess_roles(plain).question, guess_roles(plain).target) == ("words", None)


def node(parent, role, *parts, **more):
    message = {"author": {"role": role}, "content": {"content_type": "text", "parts": list(parts)}, **more}
    return {"parent": parent, "message": message}


def test_chatgpts_archive_is_read_along_its_current_branch(tmp_path):
    mapping = {
        "root": {"parent": None, "message": None},
        "hidden": node("root", "system", "Secret", metadata={"is_visually_hidden_from_conversation": True}),
        "last": node("thought", "assistant", "In Leeds.\ue200cite\ue202turn0\ue201"),
        "edited away": node("hidden", "user", "Were is it"),
        "asked": node("hidden", "user", {"content_type": "image_asset_pointer", "asset_pointer": "a://file-1"}, ASKED),
        "search": node("asked", "assistant", "search(7)", recipient="web"),
        "thought": node("search", "assistant", content={"content_type": "thoughts", "thoughts": []}),
    }
    with zipfile.ZipFile(path := tmp_path / "export.zip", "w") as archive:
        archive.writestr(
            "conversations.json", json.dumps([{"title": "Order", "mapping": mapping, "current_node": "last"}])
        )
    assert list(map(said, items(path))) == [([], ASKED, "In Leeds.")]
    assert read_data(path).warnings == ["Left out 1 picture that the export does not hold."]


def test_claudes_export_is_read_along_its_latest_branch(tmp_path):
    def message(id, parent, sender, text):
        blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}]
        return {"uuid": id, "parent_message_uuid": parent, "sender": sender, "created_at": id, "content": blocks}

    messages = [
        message("1", "0", "human", ASKED),
        message("2", "1", "assistant", "Lost."),
        message("3", "1", "assistant", "Leeds."),
    ]
    messages[0]["attachments"] = [{"file_name": "mail.txt", "extracted_content": "Order 7"}]
    (path := tmp_path / "conversations.json").write_text(
        json.dumps([{"uuid": "u", "chat_messages": messages}, {"uuid": "v", "chat_messages": []}])
    )
    assert list(map(said, items(path))) == [([], f"mail.txt\nOrder 7\n\n{ASKED}", "Leeds.")]


HELPDESK = [
    ["Ticket", "Subject", "Created", "Author", "Public", "Body"],
    ["7", "A kettle that has not come yet", "02/01/2026 09:00", "Agent", "true", "Hello!"],
    ["8", "Lid", "01/01/2026 23:59", "Customer", "true", "My lid is < 5 cm & bent"],
    ["7", "A kettle that has not come yet", "02/01/2026 09:02", "Customer", "true", "<p>It is <b>late</b>.</p>"],
    ["7", "A kettle that has not come yet", "02/01/2026 09:01", "Customer", "true", "Hi &amp; help"],
    ["7", "A kettle that has not come yet", "02/01/2026 09:03", "Agent", "false", "He is a fraud"],
    ["8", "Lid", "02/01/2026 00:04", "System", "true", "Assigned to Tom"],
    ["7", "A kettle that has not come yet", "02/01/2026 09:04", "Agent", "true", "Sorry.<br>It comes today."],
]


def test_a_helpdesks_rows_are_sorted_joined_and_rid_of_notes(tmp_path):
    path = sheet(tmp_path, HELPDESK)
    kettle, lid = items(path)
    assert said(kettle) == ([("assistant", "Hello!")], "Hi & help\n\nIt is late.", "Sorry.\nIt comes today.")
    assert said(lid) == ([], "My lid is < 5 cm & bent", "") and (lid["Ticket"], lid["Subject"]) == ("8", "Lid")
    assert read_data(path).warnings == ["Left out 1 private note.", "Left out 1 automatic notice."]
    assert len(items(path, messages="")) == 7


def test_a_row_without_a_ticket_joins_the_one_above_only_where_all_do(tmp_path):
    rows = [["ticket", "role", "text"], ["7", "customer", "Late"], ["", "agent", "Sorry"], ["8", "customer", "Bent"]]
    assert [said(item)[1:] for item in items(sheet(tmp_path, rows))] == [("Late", "Sorry"), ("Bent", "")]
    interleaved = sheet(tmp_path, [*rows, ["7", "agent", "Today"]])
    assert [said(item)[1:] for item in items(interleaved)] == [("Late", "Today"), ("Bent", "")]
    assert read_data(interleaved).warnings == ["Left out 1 row with nothing in “ticket”."]


def named_rows(customer, agent):
    rows = [["ticket_id", "author", "text"]]
    for n in range(8):
        rows += [[n, agent(n), "Good day"], [n, customer(n), f"Order {n} is late"], [n, agent(n), "We are sorry"]]
    return rows


def test_a_few_who_answer_many_are_the_staff(tmp_path):
    path = sheet(tmp_path, named_rows(lambda n: f"Ann {n}", lambda n: ("Tom", "Eve")[n % 2]))
    assert said(items(path)[3]) == ([("assistant", "Good day")], "Order 3 is late", "We are sorry")
    assert "staff: Tom and Eve" in read_data(path).warnings[0]


@pytest.mark.parametrize("choice", [{"customer": ("ann",)}, {"agent": ("Tom",)}, {"customer": ("second",)}])
def test_an_unclear_customer_is_refused_until_the_user_says(choice, tmp_path):
    path = sheet(tmp_path, named_rows(lambda n: "Ann", lambda n: "Tom"))
    with pytest.raises(DatasetError, match=r"“Tom” and “Ann”.*give `customer`"):
        read_data(path)
    with pytest.raises(DatasetError, match="Nobody called “bob”"):
        items(path, customer=("Bob",))
    assert items(path, **choice)[0]["question"] == "Order 0 is late"


@pytest.mark.parametrize(
    "transcript",
    [
        "Customer: Late.\nOrder: 7\nAgent: Sorry.\nInternal note: fraud\nCustomer: When?\nAgent: Today.",
        "\n\nHuman: Late.\nOrder: 7\n\nAssistant: Sorry.\n\nHuman: When?\n\nAssistant: Today.",
        "Customer: Late.\nOrder: 7 Agent: Sorry. Customer: When? Agent: Today.",
        "(9:00) Visitor 12: Late.\nOrder: 7\n(9:01) Tom: Sorry.\n(9:02) Visitor 12: When?\n(9:03) Tom: Today.",
    ],
)
def test_a_transcript_is_split_at_its_speakers(transcript, tmp_path):
    [item] = items(sheet(tmp_path, [["id", "text"], ["1", transcript]]))
    assert said(item) == ([("user", "Late.\nOrder: 7"), ("assistant", "Sorry.")], "When?", "Today.")


@pytest.mark.parametrize(
    "record",
    [
        {"turns": ["One?", "Two?"]},
        {"dialogue": "Customer: Late.\nAgent: Sorry.", "summary": "It is late."},
        {"question": "Who?", "examples": OPENAI},
        {"text": "Q: One?\nA: Two.", "author": "Ann", "thread": "1"},
    ],
)
def test_other_data_is_no_log(record, tmp_path):
    table = read_data(jsonl(tmp_path, [record] * 3))
    assert table.log is None and table.columns == list(record)


def test_a_users_turns_may_be_objects(tmp_path):
    [item] = items(jsonl(tmp_path, [{"turns": [{"content": "One?"}, {"content": "Two?"}]}]))
    assert turns_in(item["turns"]) == ["One?", "Two?"]


def test_a_long_sheet_is_streamed_to_the_same_items(tmp_path):
    rows = [["Export"], ["ticket", "role", "text"]]
    for role in ("customer", "agent"):
        rows += [[n, role, f'{role} {n} says "é",\n{"and more " * 100}'] for n in range(700)]
    table = read_data(sheet(tmp_path, rows))
    assert (tmp_path / "log.csv").stat().st_size > 10**6 and len(table.rows) == 700
    assert table.rows[699][:3] == ["699", rows[701][2].strip(), rows[-1][2].strip()]


def test_a_conversation_past_the_limit_is_left_out(tmp_path):
    table = read_data(jsonl(tmp_path, [{"messages": OPENAI[4:] * 1001}, {"messages": OPENAI}]))
    assert len(table.rows) == 1 and "above the limit of 2,000 messages" in table.warnings[0]


def test_texts_that_are_labelled_human_or_ai_are_no_log(tmp_path):
    rows = [[n // 2, f"An essay, number {n}", ("human", "ai")[n % 2]] for n in range(10)]
    assert read_data(sheet(tmp_path, [["essay", "text", "label"], *rows])).log is None


def test_a_session_whose_calls_repeat_nothing_is_joined(tmp_path):
    rows = [["s", "2026-01-02", '"When?"', '"Today."'], ["s", "2026-01-01", json.dumps(ASKED), '"In Leeds."']]
    [item] = items(sheet(tmp_path, [["sessionId", "timestamp", "input", "output"], *rows]))
    assert said(item) == ([("user", ASKED), ("assistant", "In Leeds.")], "When?", "Today.")


def test_a_log_of_requests_keeps_the_last_of_each_conversation(tmp_path):
    calls = [(OPENAI[:2], OPENAI[2]), (OPENAI[:4], OPENAI[4]), (OPENAI, ANSWER)]
    records = [{"thread_id": "t", "request": {"messages": sent}, "response": reply} for sent, reply in calls]
    found = items(jsonl(tmp_path, [*records, records[0] | {"thread_id": "other"}]))
    assert list(map(said, found)) == [(WITH_A_TOOL, "And then?", "Then York."), (WITH_A_TOOL[:1], ASKED, "")]


@pytest.mark.parametrize(
    ("last", "asked"),
    [("Great, thanks!", "Is it late?"), ("Thanks, and the lid?", "Thanks, and the lid?"), ("Ok", "Ok")],
)
def test_a_closing_thanks_that_nobody_answered_is_not_the_question(tmp_path, last, asked):
    rows = [
        ["ticket", "role", "text"],
        ["7", "customer", "Is it late?"],
        ["7", "agent", "No."],
        ["7", "customer", last],
    ]
    path = sheet(tmp_path, rows)
    assert [item["question"] for item in items(path)] == [asked]
    assert bool(read_data(path).warnings) == (asked != last)
