"""A run as a paper in APA style. `outline` lists its sections."""
