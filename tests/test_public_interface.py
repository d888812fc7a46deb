"""What programs written against a release rely on. Add to these lists; never take from them or rename."""

import json
from importlib import metadata
from typing import get_args

import click
import pytest

from tests.support.corpora import requests
from tests.support.experiments import tonebench, write_csv, write_spec
from workbench.analysis.challenges import CHALLENGES
from workbench.analysis.claims import Shape, Verdict
from workbench.analysis.questions import QuestionName
from workbench.analysis.replication import ReplicationOutcome
from workbench.analysis.values import EffectKind
from workbench.cli.main import tonebench as commands
from workbench.datasets import TARGET_FORMS
from workbench.datasets.public_sets import catalogue
from workbench.experiments.design import Partner
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.files import ladder_files
from workbench.experiments.files.spec import DatasetSpec, Spec, VariantSpec, WordingSpec
from workbench.grading.accuracy import Grading
from workbench.grading.measure_kinds import kinds
from workbench.grading.rating import Judging
from workbench.politeness import LEVELS, SCORER_KEYS
from workbench.providers import Model, Price, presets
from workbench.providers.builtin import builtin_models
from workbench.reports.exports import trial_table
from workbench.reports.exports.trial_table import PARTNER_COLUMNS
from workbench.runs.results import STATUSES
from workbench.studies.aljanaideh.models.encoders import encoders
from workbench.tasks import TaskName

COMMANDS = {
    "analyze": "TRIALS --baseline --scale --sequential --column --compare --order --factors --decimal --json "
    "--by --smallest-difference --no-clusters",
    "cancel": "--workspace --run --allow-address",
    "export": "--workspace --to --run --no-politeness --wide --no-data --with-documents --with-pictures",
    "improve": "SPEC --workspace --dataset --sample --seed --model --base-url --budget --max-calls --allow-address "
    "--estimate --json",
    "trim": "SPEC --workspace --dataset --sample --seed --model --base-url --budget --max-calls --allow-address "
    "--estimate --json",
    "inspect": "FILE --sheet --encoding --separator --header-row --json",
    "lab": "CORPUS --cross --text --label --upper --encoder --model --provider --base-url --budget --workspace --json",
    "ladder": "DATASET --to --sample --seed --scorer --match-length --model --provider --base-url --budget --workspace",
    "run": "SPEC --workspace --dataset --sample --seed --model --base-url --budget --max-calls --allow-address "
    "--retry-failed --again --estimate --json",
    "score": "TEXT --file --column --scorer --to --json",
    "self-test": "",
}
FILE_KEYS = {
    Spec: "name task dataset system variants models judge judging grading temperatures sample repeats max_tokens "
    "budget max_calls stop_early smallest_difference fresh measures main_measure compare order by follow_up improve "
    "trim partner reuse values as_text documents tools reply_schema",
    Improving: "writer part recipes candidates keep growth free",
    Trimming: "split merge lock free margin",
    DatasetSpec: "file catalogue sheet encoding separator header_row id question follow_up context options target "
    "target_form group cluster labels messages conversation speaker cut customer agent history attachment tools",
    VariantSpec: "name template template_file system system_file dialect ladder level padded wordings "
    "factors values follow_up manner tools reply_schema recorded translated_by",
    WordingSpec: "template system",
    Partner: "model turns",
    Model: "model name provider base_url key_env key_name temperature max_tokens seed reasoning_effort concurrency "
    "requests_per_minute tokens_per_minute timeout price batch",
    Price: "input output",
    Sample: "size seed stratify",
    Grading: "synonyms tolerance match",
    Judging: "rubric scale reference_groups",
}
MEASURE_KEYS = {
    "length": "min_words max_words max_characters",
    "contains": "text",
    "lacks": "text",
    "starts_with": "text",
    "ends_with": "text",
    "pattern": "text",
    "language": "text",
    "count": "of min max",
    "json": "fields schema bare",
    "field": "field column",
    "tool_call": "tool arguments",
    "supported": "question columns background found_on",
    "words": "",
    "stated_number": "",
    "category": "categories",
    "politeness": "",
    "refusal": "",
    "changed_answer": "",
    "holds_out": "",
    "judge_check": "question columns background found_on",
    "judge_rating": "question columns background scale",
    "preference": "question columns background",
    "people_check": "question columns background found_on",
    "people_rating": "question columns background scale",
    "people_preference": "question columns background",
}
NAMES = {
    "baseline all_pairs trend factors moderator equivalence models": get_args(QuestionName),
    "overall trend main interaction curve between_models moderator simple equivalence": EffectKind,
    "better no_worse worse mixed breaks_a_rule unclear": Verdict,
    "replicated not_replicated inconclusive": ReplicationOutcome,
    "rises falls peak dip uneven none": Shape,
    "one_sitting placeholders order own_judge missing_replies readable groups other_measures rules length skill "
    "manner related_items rare_losses tries people wordings passages prompts recorded runs": [
        kind.name for kind in CHALLENGES
    ],
    "choice label number text judge open": get_args(TaskName),
    "pending correct incorrect invalid rated unrated failed": STATUSES,
    "letter index0 index1 text": TARGET_FORMS,
    "very_impolite impolite neutral polite very_polite": [level.replace(" ", "_") for level in LEVELS],
    "tonebench lans tonebench-2 tonebench-3": SCORER_KEYS,
    "minilm bert": encoders(),
    "SmolLM2-135M-Instruct SmolLM2-360M-Instruct SmolLM2-1.7B-Instruct granite-4.0-350m": builtin_models(),
    "arc-challenge cosmos-qa airline-tweets gsm8k mmlu mt-bench wikipedia-politeness "
    "stack-exchange-politeness": catalogue(),
    "builtin openai azure anthropic gemini openrouter groq together mistral deepseek ollama lmstudio llamacpp vllm "
    "other": presets(),
}
RESULTS = "cells comparisons counts findings warnings sequential measures decision effects human challenges"
LAB_ROW = "features classifier in_domain cross_domain in_domain_interval cross_domain_interval development"


def assert_named(found, pinned):
    assert set(found) == set(pinned.split())


def test_a_simulated_user_keeps_its_exported_columns():
    assert {"partner_message", "partner_politeness", "partner_cost"} <= set(PARTNER_COLUMNS)


def test_the_program_and_its_commands_arguments_and_flags():
    assert metadata.distribution("tonebench").entry_points.names == {"tonebench"}
    assert set(commands.commands) == set(COMMANDS)
    for name, command in commands.commands.items():
        spelt = (each.opts if isinstance(each, click.Option) else [each.name.upper()] for each in command.params)
        assert_named([word for words in spelt for word in words], COMMANDS[name])


@pytest.mark.parametrize("kind", FILE_KEYS)
def test_the_experiment_files_keys(kind):
    assert_named(kind.model_fields, FILE_KEYS[kind])


def test_the_kinds_of_measure_and_their_keys():
    assert set(kinds()) == set(MEASURE_KEYS)
    for name, kind in kinds().items():
        assert_named(kind().model_dump(), f"name kind must_pass better {MEASURE_KEYS[name]}")


@pytest.mark.parametrize("pinned", NAMES)
def test_the_values_that_files_and_flags_name(pinned):
    assert_named(NAMES[pinned], pinned)


def test_the_exported_columns_and_their_order():
    assert " ".join(trial_table.COLUMNS) == (
        "item group variant model repeat turn status score target parsed prompt response politeness input_tokens "
        "output_tokens cost served_model scorer finish seconds answered reused corrected failure sequential judgment "
        "judge_cost wording cluster last_turn_only stock_openings reading human tool_calls history pictures recorded"
    )
    assert " ".join(ladder_files.LADDER_COLUMNS) == "item turn level text score words characters flag opening"


def test_the_json_documents(server, tmp_path):
    def document(*arguments):
        return json.loads(tonebench(*arguments, "--json").stdout)

    assert_named(document("run", write_spec(tmp_path, server.address, 6), "--estimate"), "calls cost warnings")
    ran = document("run", write_spec(tmp_path, server.address, 6))
    assert_named(ran, f"{RESULTS} run state cost unconfirmed_cost")
    assert_named(ran["cells"][0], "model variant n mean low high")
    assert_named(ran["comparisons"][0], "model variant baseline n difference low high p p_adjusted")
    assert_named(ran["measures"][0], "name kind must_pass cells comparisons human")
    assert_named(ran["decision"][0], "model variant verdict because")
    assert_named(ran["findings"][0], "model headline sentences")
    assert_named(ran["challenges"][0], "model variant name held sentence")
    tonebench("export", "--to", tmp_path / "trials.csv", "--no-politeness")
    assert_named(document("analyze", tmp_path / "trials.csv"), RESULTS)
    over_levels = document("analyze", tmp_path / "trials.csv", "--compare", "trend")
    assert_named(over_levels["findings"][0], "model headline sentences shape turning_level")
    [trend] = over_levels["effects"]
    assert_named(trend, "model name kind n estimate low high p p_adjusted")
    again = document("run", write_spec(tmp_path, server.address, 6), "--again")
    assert_named(again, f"{RESULTS} run state cost unconfirmed_cost changes changes_since_first")
    assert_named(again["changes"][0], "model variant baseline n difference low high p p_adjusted measure earlier_run")
    assert again["changes"][0]["earlier_run"] == ran["run"] != again["run"]
    assert_named(document("inspect", tmp_path / "sums.csv"), "columns rows warnings roles task")
    assert_named(document("score", "Thanks!")[0], "score level scorer notice language")
    lab = document("lab", write_csv(tmp_path / "corpus.csv", requests()))
    assert_named(lab, "rows lans marks encoder warnings")
    assert_named(lab["rows"][0], LAB_ROW)
    assert_named(lab["lans"][0], f"{LAB_ROW} precision recall f1 confusion")
