"""When each call goes out: limits, retries, probes and the budget."""
