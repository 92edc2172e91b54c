"""Errors that a user can act on: one line, with the cause and the remedy."""


class ChronicleError(Exception):
    """Something could not be read or written."""

    exit_code = 1


class UsageError(ChronicleError):
    """The request itself is wrong."""

    exit_code = 2


class UnknownPatientError(UsageError):
    """No patient matches."""


class AmbiguousPatientError(UsageError):
    """Several patients match."""


class UnreadableError(ChronicleError):
    """One file cannot be read. The message gives the cause and quotes no patient text."""
