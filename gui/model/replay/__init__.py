"""Each play's video: keeping it, and reviewing it."""
