"""Files that travel with the program: icons, presets, starter data and the scorer's coefficients."""
