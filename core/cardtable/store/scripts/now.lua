return STAMP
