"""The screens of a game, from choosing the teams to the box score."""
