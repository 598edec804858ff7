"""The entries of a league's log. A season's own kinds are in `season`."""
