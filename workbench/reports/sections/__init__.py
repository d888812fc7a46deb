"""The charts and tables of results, each with the runs that it fits. views.py says where each is shown."""
