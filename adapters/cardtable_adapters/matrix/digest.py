"""Short, fixed names for transactions and notes."""

from hashlib import sha256


def digest(*parts: str) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
