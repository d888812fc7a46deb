"""What goes into the bin from inside a dataset, a design or a run, and how anything is restored from it."""
