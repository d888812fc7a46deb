from .results_json import summary_json as summary_json
from .scored_texts import export_scores as export_scores
from .search_json import outcome_json as outcome_json
from .table_files import write_table as write_table
from .trial_table import TRIAL_SUFFIXES as TRIAL_SUFFIXES
from .trial_table import export_trials as export_trials
from .trimmed_json import trim_json as trim_json
from .wide_table import export_wide as export_wide
