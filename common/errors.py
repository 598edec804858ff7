"""The one error meant for users. It sits in the lowest layer so that every package can raise it."""


class BadInput(Exception):
    """Something a user can put right. The message names the cause, quotes the value and gives the remedy."""
