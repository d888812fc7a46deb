import pytest

from workbench.chat import Message, Role, ToolCall, ToolResult
from workbench.chat.stored import dump_tool_calls
from workbench.grading import Case, Equipment, FrozenItem, MeasureError, TextAccuracy, kinds

REFUND = ToolCall("1", "refund", '{"reason": "Broken", "order": 7, "items": [1, 2]}')
LOOKUP = ToolCall("2", "lookup", "")
REPLY = "Hello Ann! You can return it **within 130 days**, for $5."


def case(calls=(), text="", **cells):
    item = FrozenItem(fields=cells, texts=["Can I return it?"], documents="Returns: 30 days.", target="yes")
    return Case(item, [text], tool_use=[Message(Role.ASSISTANT, tuple(calls))] if calls else [])


@pytest.mark.parametrize(
    ("calls", "tool", "arguments", "value", "said"),
    [
        ([REFUND], "refund", '{"order": "7", "reason": "broken"}', 1, "called refund("),
        ([REFUND], " Refund", "{'items': ['1', 2.0], 'note': None}", 1, "called refund("),
        ([REFUND], "refund", "", 1, "called refund("),
        ([REFUND], "refund", '{"order": "007"}', 0, "with order “7”, which should be “007”"),
        ([REFUND], "refund", '{"amount": 3}', 0, "without amount"),
        ([LOOKUP], "refund", "", 0, "called lookup(), but should call just refund"),
        ([REFUND, REFUND], "refund", "", 0, "should call just refund"),
        ([], "refund", "", 0, "called no tool"),
        ([], "", "", 1, "called no tool"),
        ([], "None", "", 1, "called no tool"),
        ([LOOKUP], "", "", 0, "should call none"),
        ([ToolCall("1", "refund", '{"order": ')], "refund", "", 0, "not a JSON object"),
        ([REFUND], "refund", "order 7", None, "cannot be read"),
        ([LOOKUP, REFUND], dump_tool_calls([REFUND, LOOKUP]), dump_tool_calls([REFUND, LOOKUP]), 1, "called"),
        ([ToolCall("9", "refund", "{}")], dump_tool_calls([REFUND]), dump_tool_calls([REFUND]), 0, "without reason"),
    ],
)
def test_a_call_is_held_against_the_expected_one(calls, tool, arguments, value, said):
    measure = kinds()["tool_call"](tool="{{ tool }}", arguments="arguments")
    score = measure.read(case(calls, "" if calls else "Hello.", tool=tool, arguments=arguments), [])
    assert score.value == value and said in score.parsed


def test_a_check_needs_its_tool_or_its_document():
    with pytest.raises(MeasureError, match="No tool is named “refnd”"):
        kinds()["tool_call"](tool="refnd").check_equipment(Equipment(tools=["refund"]))
    with pytest.raises(MeasureError, match="no document"):
        kinds()["supported"]().check_equipment(Equipment())


def test_a_reply_that_only_calls_a_tool_breaks_no_rule_on_words_and_is_no_refusal_and_no_answer():
    called = case([REFUND])
    for kind in ("contains", "lacks", "starts_with", "count", "length", "pattern", "json", "words", "politeness"):
        assert kinds()[kind]().read(called, []).value is None, kind
    assert kinds()["ends_with"](text="Sam", must_pass=True).read(called, []).value == 1
    refusal = kinds()["refusal"]()
    assert not refusal.calls(called) and refusal.read(called, []).value == 0
    assert TextAccuracy().read(called, []).value == 0
    [asked] = kinds()["judge_check"](question="Right?").calls(called)
    assert "It called: refund(" in asked.user and "(no reply)" not in asked.user
    supported = kinds()["supported"]()
    assert not supported.calls(called) and supported.read(called, []).value == 1


@pytest.mark.parametrize(
    ("judgment", "quote"),
    [
        ("It is 30. <claim>you can return it within 130 days</claim> [[no]]", "You can return it within 130 days"),
        ("<claim>“return it ... for $5.”</claim> [[no]]", "return it … for $5"),
        ('The policy says "Returns: 30 days", not "within 130 days". [[no]]', "within 130 days"),
        ("<claim>30 days</claim> [[no]]", None),
        ("It is wrong. [[no]]", None),
    ],
)
def test_an_unsupported_claim_fails_and_only_the_replys_own_words_are_quoted(judgment, quote):
    measure = kinds()["supported"]()
    score = measure.read(case(text=REPLY), [judgment])
    assert score.value == 0 and measure.is_verdict(judgment, case(text=REPLY)) == bool(quote)
    assert measure.explain(score.parsed).startswith(f"says “{quote}”" if quote else "the judge quoted nothing")


def test_the_judge_of_claims_gets_the_documents_and_a_tools_result_and_no_claim_tag_of_the_reply():
    looked_up = case([LOOKUP], "It was sent. <claim>x</claim>")
    looked_up.tool_use = [*looked_up.tool_use, Message(Role.TOOL, (ToolResult("2", "Sent on Monday"),))]
    [asked] = kinds()["supported"]().calls(looked_up)
    assert "Returns: 30 days." in asked.user and "Sent on Monday" in asked.user and "<claim>x" not in asked.user
