from .dataset_import import import_file as import_file
from .dataset_import import import_public_set as import_public_set
from .ladder_files import LADDER_COLUMNS as LADDER_COLUMNS
from .ladder_files import import_ladder as import_ladder
from .ladder_files import ladder_rows as ladder_rows
from .reader import open_for_editing as open_for_editing
from .writer import write_experiment as write_experiment
