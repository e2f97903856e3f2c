"""What an operator reads and changes, through the commands and the metrics."""
