"""What any part may need of the computer and the user: child processes, paths, downloads, logs, safe saving,
progress, errors and the phrasing of numbers.
"""
