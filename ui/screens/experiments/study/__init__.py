"""The parts of the designer that make a study: its question, families of wordings, factors and a follow-up."""
