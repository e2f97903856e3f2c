"""What a tournament pays (K27, K29, K30)."""

from pydantic import BaseModel

from cardtable.games.pokermon.trainers.roster import Pokemon, Trainer
from cardtable.games.pokermon.words.results import ordinal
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
    """K29, as CC and UC."""
    return _LAST if last else _BY_PLACE.get(place, _LAST)


def referee_prize(hands: int, battles: int) -> Prize:
    """K30."""
    return Prize(uc=5 + hands // 3 + battles)


def pay(trainer: Trainer, prize: Prize) -> Phrase | None:
    """Adds the prize to the trainer, and says what it came to."""
    newcomer = not trainer.cc
    trainer.cc += prize.cc
    trainer.uc += prize.uc
    earned = _counters(CC=prize.cc, UC=prize.uc)
    if not prize.species:
        return phrase("prize.referee", earned=earned)
    if not earned:
        return None
    share = (
        phrase("prize.placed", earned=earned, place=ordinal(prize.place))
        if prize.place
        else phrase("prize.unplaced", earned=earned)
    )
    if newcomer:
        share = phrase("prize.first", share=share)
    pokemon = trainer.find(prize.species)
    if pokemon is None or not prize.battles:
        return phrase("prize.trainer", share=share)
    return phrase("prize.both", share=share, pokemon=pokemon.kind.name, gains=_train(pokemon, prize))


def _train(pokemon: Pokemon, prize: Prize) -> list[Phrase]:
    """K27 and K28."""
    before = pokemon.model_copy()
    for _ in range(prize.battles):
        needs_ec, needs_dc = pokemon.ec < pokemon.full_ec, pokemon.dc < pokemon.full_dc
        pokemon.ec += needs_ec
        pokemon.dc += needs_dc
        pokemon.mc += 1 if needs_ec or needs_dc else 2
    pokemon.koc += prize.knock_outs
    gains = _counters(
        EC=pokemon.ec - before.ec, DC=pokemon.dc - before.dc, MC=pokemon.mc - before.mc, KOC=prize.knock_outs
    )
    news = [phrase("prize.gains", gains=gains)]
    if pokemon.unlocked_ability and not before.unlocked_ability:
        news.append(phrase("prize.hidden_ability", ability=pokemon.unlocked_ability))
    if before.ec < pokemon.full_ec == pokemon.ec:
        news.append(
            phrase("prize.can_evolve", pokemon=pokemon.kind.name, species=pokemon.kind.later_stages[0].name)
        )
    return news


def _counters(**amounts: int) -> list[Phrase]:
    return [phrase("counter", amount=amount, name=name) for name, amount in amounts.items() if amount]
