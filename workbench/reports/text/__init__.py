"""Every sentence about results. It words the analysis's claims once, for the window, the commands and each document."""
