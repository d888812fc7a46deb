"""The calls, money and time of any work that calls a model, and the budget to propose for it."""
