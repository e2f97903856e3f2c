"""The answer to `dex`."""

from cardtable.games.pokermon.battle.engine.ability import Ability, ability_by_id
from cardtable.games.pokermon.battle.engine.battler import BATTLE_STATS
from cardtable.games.pokermon.battle.engine.energy import OTHER_MOVES, attack_cost
from cardtable.games.pokermon.battle.engine.move import Effect, Move, is_move, move_by_id
from cardtable.games.pokermon.battle.engine.numbers import signed
from cardtable.games.pokermon.battle.engine.use import SLOW_PRIORITY, Use
from cardtable.games.pokermon.battle.fighter import fresh
from cardtable.games.pokermon.battle.forecast import squared_up
from cardtable.games.pokermon.battle.naming import barred_names, find_species, species_names
from cardtable.games.pokermon.battle.natures import every_nature, leaning
from cardtable.games.pokermon.battle.ranks import rank, weight_class
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.species import Species, species_by_id
from cardtable.games.pokermon.battle.spelling import ALIKE, key, nearest, short
from cardtable.games.pokermon.battle.type_chart import every_type, type_words
from cardtable.plugin import Fact, Phrase, Quote, Refusal, phrase

_MOVES_SHOWN = 12
_MOVE_GROUPS = ("moves", "physical", "special", "status", "unsupported")


def dex(text: str) -> Phrase:
    """The answer to `dex NAME`, for a species, a move, an ability or a nature. Raises `Refusal`."""
    typed = key(short(text))
    if not typed:
        raise Refusal("battle.dex.form")
    if typed in species_names() or typed in barred_names() or typed.isdecimal():
        return _species(find_species(text))
    if is_move(typed):
        return _move(move_by_id(typed))
    if typed in table("abilities"):
        return _ability(typed)
    if typed in every_nature():
        return _nature(typed)
    name, _, group = text.strip().rpartition(" ")
    if key(name) in species_names() and (key(group) in _MOVE_GROUPS or key(group).title() in every_type()):
        return _learnset(find_species(name), key(group))
    names = {way: species_by_id(found).name for way, found in species_names().items()}
    names |= {found: row["name"] for found, row in table("moves").items()}
    names |= {found: row[0] for found, row in table("abilities").items()}
    names |= {nature: nature.title() for nature in every_nature()}
    if closest := nearest(typed, names, likeness=ALIKE):
        raise Refusal("battle.dex.unknown", given=Quote(text, 30), nearest=names[closest])
    raise Refusal("battle.dex.nothing", given=Quote(text, 30))


def _species(species: Species) -> Phrase:
    known = [move_by_id(move) for move in species.learnset]
    usable = [move for move in known if move.usable]
    abilities = [_standing(ability) for ability in species.abilities]
    if species.hidden_ability and species.hidden_ability not in species.abilities:
        abilities.append(phrase("battle.dex.hidden", ability=_standing(species.hidden_ability)))
    ranks = [
        phrase("battle.stage", stat=_stat(stat), change=rank(species.base_stats[stat]))
        for stat in BATTLE_STATS[:-1]
    ]
    return phrase(
        "battle.dex.species",
        name=species.name,
        types=type_words(*species.types),
        hp=species.max_hp,
        ranks=ranks,
        speed=species.base_stats["spe"],
        weight=weight_class(species.hectograms),
        abilities=abilities,
        usable=len(usable),
        known=len(known),
        moves=[move.name for move in showcase(species, usable)],
    )


def showcase(species: Species, usable: list[Move]) -> list[Move]:
    """Its strongest dependable attack of each type, its own types first."""
    favoured = "physical" if species.base_stats["atk"] >= species.base_stats["spa"] else "special"

    def strength(move: Move) -> float:
        awkward = move.flags & {"charge", "recharge"} or {"gamble", "final"} & set(move.rule.traits)
        fit = (0.4 if awkward or move.rule.works else 1) * (1 if move.category == favoured else 0.8)
        return (
            move.power * fit * ((move.accuracy or 100) / 100) ** 3 * (2 if move.type in species.types else 1)
        )

    best: dict[str, Move] = {}
    for move in sorted(usable, key=strength, reverse=True):
        if move.is_attack:
            best.setdefault(move.type, move)
    return list(best.values())[:_MOVES_SHOWN]


def _learnset(species: Species, group: str) -> Phrase:
    known = [move_by_id(move) for move in species.learnset]
    if group == "unsupported":
        moves = [move for move in known if not move.usable]
    else:
        moves = [
            move for move in known if move.usable and group in ("moves", move.category, move.type.lower())
        ]
    return phrase(
        "battle.dex.refused" if group == "unsupported" else "battle.dex.learnset",
        name=species.name,
        count=len(moves),
        moves=[move.name for move in moves],
    )


def _standing(ability_id: str) -> Phrase:
    ability = ability_by_id(ability_id)
    return phrase(f"battle.dex.standing.{ability.standing}", name=ability.name)


def _ability(ability_id: str) -> Phrase:
    ability = ability_by_id(ability_id)
    about = [ability.rule.about] if ability.rule.about else _as_in_games(f"ability.{ability_id}", ability)
    return phrase(f"battle.dex.ability.{ability.standing}", name=ability.name, about=about)


def _as_in_games(entry: str, subject: Move | Ability) -> list[Phrase]:
    """The games' own summary, and how to read its multipliers and its turns here."""
    notes = [phrase("battle.dex.in_games", summary=phrase(f"battle.summary.{entry}"))]
    if subject.rule.bonus or subject.rule.armour:
        notes.append(phrase("battle.dex.added"))
    if "turns" in subject.summary:
        notes.append(phrase("battle.dex.turns"))
    return notes


def _nature(nature: str) -> Phrase:
    raised, lowered = leaning(nature)
    if not raised:
        return phrase("battle.dex.neutral", name=nature.title())
    return phrase("battle.dex.nature", name=nature.title(), raised=_stat(raised), lowered=_stat(lowered))


def _move(move: Move) -> Phrase:
    heading: dict[str, Fact] = {
        "name": move.name,
        "type": type_words(move.type),
        "kind": _word(move.category),
    }
    if not move.usable and move.rule.about:
        return phrase("battle.dex.barred.pointless", why=move.rule.about, **heading)
    if not move.usable:
        return phrase(f"battle.dex.barred.{move.support}", **heading)
    notes = move_notes(move)
    return phrase("battle.dex.move", numbers=_numbers(move), notes=notes, count=len(notes), **heading)


def move_notes(move: Move) -> list[Phrase]:
    """What a usable move does, apart from its numbers."""
    notes = [_effect(move, effect) for effect in (move.effect, *move.secondaries) if _is_data(effect)]
    if move.support == "plain":
        notes.append(_word("plain"))
    elif move.rule.about:
        notes.append(move.rule.about)
    elif move.summary:
        notes = _as_in_games(f"move.{move.id}", move)
    return notes


def _numbers(move: Move) -> list[Phrase]:
    numbers = []
    if move.is_attack and not (move.rule.bap or move.rule.damage):
        # Any user will do: without hooks, the BAP does not depend on who it is.
        use = Use(squared_up(fresh("ditto"), fresh("ditto")), move)
        numbers.append(_word("bap", bap=int(use.bap)))
        numbers.append(_word("energy", energy=attack_cost(use.bap * use.usual_hits)))
    elif not (move.rule.cost or move.rule.bap):
        numbers.append(_word("energy", energy=OTHER_MOVES))
    if move.hits:
        numbers.append(_word("hits", hits="–".join(map(str, move.hits))))
    if move.aimed:
        numbers.append(_word("accuracy", percent=move.accuracy) if move.accuracy else _word("sure"))
    numbers.append(
        _word("priority", priority=signed(SLOW_PRIORITY if "charge" in move.flags else move.priority))
    )
    numbers += [
        _word(name, share=str(share))
        for name, share in (("recoil", move.recoil), ("drain", move.drain))
        if share
    ]
    numbers += [_word(flag) for flag in ("contact", "recharge", "willCrit") if flag in move.flags]
    return [*numbers, _word("high_critical")] if move.high_critical else numbers


def _is_data(effect: Effect) -> bool:
    return bool(effect.stages or effect.status or effect.own)


def _effect(move: Move, effect: Effect) -> Phrase:
    parts = [phrase(f"battle.roll.for.{effect.status}")] if effect.status else []
    for whose, stages in (("foes" if move.aimed else "own", effect.stages), ("own", effect.own)):
        parts += [_word(whose, stat=_stat(stat), change=signed(change)) for stat, change in stages.items()]
    return _word("always" if effect.chance >= 100 else "sometimes", parts=parts, percent=effect.chance)


def _word(name: str, /, **facts: Fact) -> Phrase:
    return Phrase(f"battle.dex.word.{name}", facts)


def _stat(stat: str) -> Phrase:
    return phrase(f"battle.stat.{stat}")
