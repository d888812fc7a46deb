import pytest

from tests.support.experiments import model_at
from workbench.assistants.drafted_inputs import DraftOrder, draft_inputs, price_of_drafting
from workbench.providers import Price
from workbench.system.errors import UserError
from workbench.system.progress import Progress

DRAFTS = ["Where is my parcel?", "where is my parcel!!", "I want my money back now.", "Do you sell tea?"]


@pytest.fixture
def draft(workspace, services, server):
    def go(reply, details=(), inputs=8):
        server.answer = lambda seen: reply
        order = DraftOrder("You answer customers.", details, model_at(server, price=Price(input=1, output=2)), inputs)
        drafted = draft_inputs(workspace, services, order, Progress())
        assert 0 < len(server.seen) <= 2 * price_of_drafting(order).calls
        return workspace.datasets.get(drafted.dataset).body, workspace.datasets.page(drafted.dataset, 0, 100)

    return go


@pytest.mark.parametrize(
    "reply",
    [
        "".join(f"<input>{each}</input>" for each in DRAFTS),
        "Here they are:\n" + "\n".join(f"{n}. “{each}”" for n, each in enumerate(DRAFTS, 1)),
        "```json\n" + str(DRAFTS).replace("'", '"') + "\n```",
    ],
)
def test_near_copies_are_dropped_and_the_rest_is_marked_as_model_written(draft, reply):
    dataset, rows = draft(reply)
    assert [row[0] for row in rows] == [DRAFTS[0], *DRAFTS[2:]]
    assert {row[-1] for row in rows} == {"model-written by test-model"} and dataset.roles.target is None


def test_a_placeholder_gets_a_column_of_made_up_values(draft):
    dataset, rows = draft("<input>Hello there <customer_name>Ann</customer_name></input>", ["customer_name"], 1)
    assert (dataset.columns[:2], list(rows[0][:2])) == (["input", "customer_name"], ["Hello there", "Ann"])


def test_a_model_that_drafts_nothing_is_named(draft):
    with pytest.raises(UserError, match="test-model gave no usable input"):
        draft("Certainly!")
