"""Saying that a journal from elsewhere does not hang together."""


class Inconsistent(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Inconsistent(otherwise)
