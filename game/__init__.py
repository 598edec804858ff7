"""The rules of the game, with no files, clock or dice of their own.

There are two levels. `scoring.enter` takes a `Situation` and one `Row` of a game sheet. `engine.apply` takes
a `GameState` and one `Action` at the table, works the clocks, and ends each play by entering its row. So a
game played live and its sheet cannot disagree.
"""
