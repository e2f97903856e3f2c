"""What there is to say and to draw about a tournament. Nothing here changes one."""
