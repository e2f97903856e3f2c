"""Why Redis cannot serve us just now, and what the operator can do about it."""

from typing import Literal, Self, TypeAlias

from redis.exceptions import OutOfMemoryError, ReadOnlyError

from cardtable.table.processor import StoreDown

Cause: TypeAlias = Literal["away", "full", "disk", "read_only", "replicas", "wrong_type"]

#: For logs, `status`, `doctor` and the probes. Each follows the word "Redis".
EXPLANATIONS: dict[Cause, str] = {
    "away": "does not answer",
    "full": "is full: free memory with `cardtable prune`, or raise `maxmemory`",
    "disk": "cannot write to its disk: free some space, and see its log",
    "read_only": "is a replica: point CARDTABLE_REDIS_URL at the primary, or at the Sentinels",
    "replicas": "has too few replicas in step: start them, or lower CARDTABLE_REDIS_REPLICAS",
    "wrong_type": "holds something else under one of cardtable's keys: delete that key, or restore a backup",
}

#: Redis 6 wraps a script's error in words of its own, so that the client does not know its kind.
_CODES: dict[str, Cause] = {
    "OOM ": "full",
    "MISCONF": "disk",
    "READONLY": "read_only",
    "MASTERDOWN": "read_only",
    "NOREPLICAS": "replicas",
    "WRONGTYPE": "wrong_type",
}


class Unavailable(StoreDown):
    """Redis did not answer, or refused to write. Whatever was asked may be asked again."""

    def __init__(self, message: str = "", cause: Cause = "away") -> None:
        super().__init__(message)
        self.cause: Cause = cause

    @classmethod
    def because(cls, cause: Cause, detail: str = "") -> Self:
        return cls(f"Redis {EXPLANATIONS[cause]}" + f" ({detail})" * bool(detail), cause)

    @classmethod
    def of(cls, error: Exception) -> Self:
        if isinstance(error, OutOfMemoryError):
            return cls.because("full")
        if isinstance(error, ReadOnlyError):
            return cls.because("read_only")
        # A pipeline's error begins with the command, whose arguments may hold a card.
        words = str(error).rpartition(" of pipeline caused error: ")[2]
        for code, cause in _CODES.items():
            if code in words:
                return cls.because(cause, words if cause == "wrong_type" else "")
        return cls(f"{type(error).__name__}: {words}")
