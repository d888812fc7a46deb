from .designs import trim_after_a_run as trim_after_a_run
from .designs import trim_for_a_pasted_prompt as trim_for_a_pasted_prompt
from .designs import trim_for_a_prompt as trim_for_a_prompt
