"""The one kind of error that users are meant to see."""


class TenfootError(Exception):
    """Bad input. The message names the cause in a referee's words, and nothing has changed."""
