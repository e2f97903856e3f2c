"""A trainer's record, as it is stored (K2, K28)."""

from pydantic import BaseModel

from cardtable.games.pokermon.battle import Species, species_by_id
from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.plugin import NewerFormat, Record

FORMAT = 1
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

    @property
    def kind(self) -> Species:
        return species_by_id(self.species)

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


class Trainer(BaseModel):
    cc: int = 0
    uc: int = 0
    #: The one that last joined a table comes first.
    roster: list[Pokemon] = []

    @classmethod
    def load(cls, record: Record) -> "Trainer":
        stored = record.get("format", FORMAT)
        if isinstance(stored, int) and stored > FORMAT:
            raise NewerFormat(f"a Pokermon record of format {stored}")
        return cls.model_validate(record)

    def save(self) -> Record:
        return {"format": FORMAT, **self.model_dump(exclude_defaults=True)}

    def find(self, species_id: str) -> Pokemon | None:
        return next((pokemon for pokemon in self.roster if pokemon.species == species_id), None)

    def free(self, table: str) -> list[Pokemon]:
        """Frees and returns whatever `table` holds."""
        held = [pokemon for pokemon in self.roster if pokemon.table == table]
        for pokemon in held:
            pokemon.table = None
        return held
