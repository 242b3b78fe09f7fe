"""Failures whose message is for the operator."""


class SyncError(Exception):
    pass


class Unsettled(SyncError):
    """The upstream's files don't agree with each other, as when it is in the middle of its own update."""
