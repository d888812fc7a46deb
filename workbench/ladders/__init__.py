"""Five wordings of each text, from very impolite to very polite, and the survey that checks them.

Nothing here knows a workspace or a gateway: the search is handed its model and its scorer.
"""
