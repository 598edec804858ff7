"""The teams, the format, who meets whom, and the standings that follow."""
