"""A game's log on disk, and everything that is worked out from it: stats, sheets and reports."""
