"""Documents in APA style: a run's report and the plan to register. Each is built as a value, then written for Word."""
