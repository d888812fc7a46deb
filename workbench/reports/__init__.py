"""What leaves Tonebench: charts as descriptions, tables, trials and the report.

Nothing here draws. The window's chart code turns a `Figure` into a picture.
"""
