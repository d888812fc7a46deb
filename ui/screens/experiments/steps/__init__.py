"""The steps in which a design is made. `designer.steps_for` says which of them a job needs."""
