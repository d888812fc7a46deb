"""Sizes above which Tonebench refuses at once. docs/limits.md lists them for users."""

DATASET_BYTES = 500_000_000
DATASET_ROWS = 1_000_000
DATASET_COLUMNS = 2_000
DATASET_VALUES = 50_000_000
# For each byte on the disk, of which a file counts as having at least a million.
UNPACKED_BYTES_A_BYTE = 50
VALUES_A_BYTE = 4
CELL_BYTES = 1_000_000
TEMPLATE_BYTES = 100_000
EXPERIMENT_BYTES = 10_000_000
EXPERIMENT_VALUES = 200_000  # as written
EXPERIMENT_VALUES_EXPANDED = 1_000_000
RENDER_SECONDS = 2.0
RENDER_BYTES = 2_000_000
VARIANTS = 200
WORDINGS = 200  # of one variant
MEASURES = 30
CATEGORIES = 20  # of one measure
LADDER_ITEMS = 10_000
RUN_TRIALS = 2_000_000
REPLY_BYTES = 8_000_000

PACKAGE_BYTES = 2_000_000_000  # unpacked
PACKAGE_FILES = 50_000  # each picture is one
PACKAGE_ITEM_BYTES = 200_000_000  # one item with all its trials

MESSAGES = 2_000  # of one conversation
PICTURE_BYTES = 20_000_000
PICTURE_PIXELS = 50_000_000  # as decoded, which for a large JPEG is a part of its size
DOCUMENT_BYTES = 50_000_000  # all of an experiment's together
TOOLS = 128
TOOL_ROUNDS = 8  # of canned results, before one reply
FOLLOW_UPS = 20
PARTNER_TURNS = 20
