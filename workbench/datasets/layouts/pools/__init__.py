"""Several result files as one table of trials, with a column `score_NAME` for each named measure."""
