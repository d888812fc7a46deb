"""Several runs of one experiment, analysed as one."""
