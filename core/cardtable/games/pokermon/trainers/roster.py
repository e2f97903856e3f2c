"""A trainer's record, as it is stored (K2, K28)."""

from zlib import crc32

from pydantic import BaseModel

from cardtable.games.pokermon.battle import Species, species_by_id
from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.engine.move import Move, usable_moves
from cardtable.plugin import NewerFormat, Record

#: A record with nothing raised or on offer is still written as format 1, which older workers can read.
FORMAT = 2
_FULL_DC = 5


class Pokemon(BaseModel):
    species: str
    nature: str = ""
    ec: int = 0
    dc: int = 0
    mc: int = 0
    koc: int = 0
    #: The table whose tournament it is in.
    table: str | None = None
    #: It was bought at its first stage, and so may enter an earned game.
    raised: bool = False
    #: The ids of the moves that it was taught.
    taught: list[str] = []

    @property
    def kind(self) -> Species:
        return species_by_id(self.species)

    @property
    def unknown_moves(self) -> list[Move]:
        """The moves that it could be taught, and would otherwise lack in an earned game."""
        known = self.kind.raised(self.taught)
        return [move for move in usable_moves(self.kind) if not known.knows(move.id)]

    @property
    def full_ec(self) -> int:
        """Where its EC stops, or 0 if they do not apply."""
        if not self.kind.can_evolve:
            return 0
        return 9 if self.kind.line_length == 3 else 6

    @property
    def full_dc(self) -> int:
        """Where its DC stops, or 0 if they do not apply."""
        return _FULL_DC if self.kind.hidden_ability else 0

    @property
    def unlocked_ability(self) -> str | None:
        """The name of its hidden ability, once it has it."""
        hidden = self.kind.hidden_ability
        return ability_by_id(hidden).name if hidden and self.dc >= _FULL_DC else None


class Bill(BaseModel):
    """A purchase that waits for a yes: the command that asks for it, and the counters that it takes."""

    command: str
    text: str
    costs: dict[str, int]

    @property
    def code(self) -> str:
        """Tells the buttons under one question from those under another."""
        return f"x{crc32(self.model_dump_json().encode()):08x}"


class Trainer(BaseModel):
    cc: int = 0
    uc: int = 0
    #: The one that last joined a table comes first.
    roster: list[Pokemon] = []
    bill: Bill | None = None

    @classmethod
    def load(cls, record: Record) -> "Trainer":
        stored = record.get("format", 1)
        if isinstance(stored, int) and stored > FORMAT:
            raise NewerFormat(f"a Pokermon record of format {stored}")
        return cls.model_validate(record)

    def save(self) -> Record:
        return {
            "format": FORMAT if self.bill or self.has_raised else 1,
            **self.model_dump(exclude_defaults=True),
        }

    @property
    def has_raised(self) -> bool:
        return any(pokemon.raised for pokemon in self.roster)

    def find(self, species_id: str) -> Pokemon | None:
        return next((pokemon for pokemon in self.roster if pokemon.species == species_id), None)

    def free(self, table: str) -> list[Pokemon]:
        """Frees and returns whatever `table` holds."""
        held = [pokemon for pokemon in self.roster if pokemon.table == table]
        for pokemon in held:
            pokemon.table = None
        return held
