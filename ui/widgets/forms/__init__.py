"""The questions that several screens ask: a budget, a model, an order, and what people are asked first."""
