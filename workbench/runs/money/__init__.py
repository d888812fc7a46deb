"""What a run has still to pay for, and the budget for that."""
