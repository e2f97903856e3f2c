"""What every poker game shares: cards, the evaluator and the showdown."""
