"""What most commands would spend their time loading."""

# ruff: noqa: F401
import openai.resources
import scipy.special

from workbench import cli
from workbench.experiments.files.reader import read_experiment
from workbench.experiments.forecast import forecast_of
from workbench.providers.protocols import chat_completions, link
from workbench.reports.charts import scorecards
from workbench.reports.exports import export_trials, summary_json
from workbench.reports.text import findings_of
from workbench.runs import Runner, launch
from workbench.runs.results import results_of_run, results_of_table
