"""The second look: a run of the board gone over again, forwards and backwards, once it has stopped."""
