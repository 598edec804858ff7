"""One game at the console: what the referee is shown, and what his presses mean."""
