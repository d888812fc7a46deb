"""The last step of the designer: models, size, budget and price, and the button that starts the work."""
