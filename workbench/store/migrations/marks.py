"""The numbers and names by which a workspace's file is known. They are read without loading sqlite-utils."""

APPLICATION_ID = int.from_bytes(b"Tone")

# `hidden` is 0, or says why a row is not listed.
DELETED = 1
UNFINISHED = 2
IN_A_SEARCH = 3  # a run that is one round of it

# Of the steps in schema.py, which a test holds to this list.
STEPS = frozenset(
    """
    library runs ladders lab scores batches study_designs panels searches
    bin_parts question_for_prompt worksheets conversations cache_keys versions_in_runs partner_messages
    pasted_prompts failure_notes
    """.split()  # noqa: SIM905
)
