"""What a tournament pays (K27, K29, K30)."""

from pydantic import BaseModel

from cardtable.games.poker.results import ordinal
from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.plugin import Phrase, phrase

_BY_PLACE = {1: (20, 10), 2: (15, 5), 3: (10, 0), 4: (5, 0)}
_LAST = (2, 0)


class Prize(BaseModel):
    """`cc` and `uc` are the trainer's. The referee's prize names no `species`."""

    cc: int = 0
    uc: int = 0
    species: str = ""
    #: The place that it pays for, if any.
    place: int = 0
    battles: int = 0
    knock_outs: int = 0


def place_prize(place: int, *, last: bool) -> tuple[int, int]:
    """The CC and UC for a place (K29)."""
    return _LAST if last else _BY_PLACE.get(place, _LAST)


def referee_prize(hands: int, battles: int, *, flat: bool = True) -> Prize:
    """The host's UC (K30). The `flat` part is for a game between people that came to a normal end."""
    return Prize(uc=5 * flat + hands // 3 + battles)


def pay(trainer: Trainer, prize: Prize) -> Phrase | None:
    """Adds the prize to the trainer, and says what it came to."""
    newcomer = not trainer.cc
    trainer.cc += prize.cc
    trainer.uc += prize.uc
    earned = counters(CC=prize.cc, UC=prize.uc)
    if not earned:
        return None
    if not prize.species:
        return phrase("prize.referee", earned=earned)
    pokemon = trainer.find(prize.species)
    return phrase(
        ("prize.placed" if prize.place else "prize.unplaced") + "_first" * newcomer,
        earned=earned,
        place=ordinal(prize.place) if prize.place else "",
        more=phrase("prize.more", news=_train(pokemon, prize)) if pokemon and prize.battles else "",
    )


def _train(pokemon: Pokemon, prize: Prize) -> list[Phrase]:
    """Adds a Pokémon's counters for its battles, one by one (K27, K28), and gives the news."""
    before = pokemon.model_copy()
    for _ in range(prize.battles):
        needs_ec, needs_dc = pokemon.ec < pokemon.full_ec, pokemon.dc < pokemon.full_dc
        pokemon.ec += needs_ec
        pokemon.dc += needs_dc
        pokemon.mc += 1 if needs_ec or needs_dc else 2
    pokemon.koc += prize.knock_outs
    gains = counters(
        EC=pokemon.ec - before.ec, DC=pokemon.dc - before.dc, MC=pokemon.mc - before.mc, KOC=prize.knock_outs
    )
    news = [phrase("prize.gains", pokemon=pokemon.kind.name, gains=gains)]
    if pokemon.unlocked_ability and not before.unlocked_ability:
        news.append(phrase("prize.hidden_ability", ability=pokemon.unlocked_ability))
    if before.ec < pokemon.full_ec == pokemon.ec:
        news.append(
            phrase("prize.can_evolve", pokemon=pokemon.kind.name, species=pokemon.kind.later_stages[0].name)
        )
    return news


def counters(**amounts: int) -> list[Phrase]:
    return [phrase("counter", amount=amount, name=name) for name, amount in amounts.items() if amount]
