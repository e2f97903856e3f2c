"""One move, from the attempt to its last effect (A8, A11)."""

from cardtable.games.pokermon.battle.editions import FIRST
from cardtable.games.pokermon.battle.engine import energy, status
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import type_steps, work_out
from cardtable.games.pokermon.battle.engine.move import Effect, Move
from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.use import Outcome, Use

# One chance in so many, by critical-hit stage.
_CRITICAL_ODDS = (16, 8, 2)
_TWO_TO_FIVE = (2,) * 7 + (3,) * 7 + (4,) * 3 + (5,) * 3


def take_turn(user: Battler, move: Move) -> None:
    # Encore may have come earlier in this very action.
    use = Use(user, user.forced_move or move)
    if not (status.loses_move(use) or _is_forbidden(use)):
        user.energy -= energy.cost(use)
        perform(use)
    user.history.append(use)
    user.moved = True
    use.arena.tell_rolls(use.move.name)


def perform(use: Use) -> None:
    """Carries a move out, free of charge."""
    arena = use.arena
    arena.fire(use.own, lambda rule: rule.begin, use)
    # The move may have just broken a screen.
    use.against = use.target.rules(pierced=use.pierces)
    use.target.pierced = use.pierces
    use.outcome = _attempt(use)
    use.target.pierced = False
    if use.dealt and not use.hit_substitute:
        arena.fire(use.target.rules(), lambda rule: rule.struck, use)
    arena.fire(use.own, lambda rule: rule.after, use)
    arena.fire(use.target.rules(), lambda rule: rule.witness, use)


#: Sends a status move back at its user.
REFLECTING = Rule(
    blocks=lambda use: "reflectable" in use.flags and not use.echo,
    on_block=lambda use: perform(Use(use.target, use.move, echo=True)),
)


def _is_forbidden(use: Use) -> bool:
    for rule in use.own:
        if rule.forbids and rule.forbids(use):
            use.say("lost.forbidden", name=rule.name)
            return True
    return False


def _attempt(use: Use) -> Outcome:
    if not use.can_work:
        use.say("fails")
        return "failed"
    if use.aimed and _is_stopped(use):
        return "blocked"
    use.odds = min(100, use.accuracy)
    if not use.arena.chance("hit", use.odds):
        use.say("misses")
        return "missed"
    if use.strikes:
        _strike(use)
    else:
        use.say("uses")
    mark = len(use.arena.told)
    _apply(use, use.effect)
    use.arena.fire(use.own, lambda rule: rule.hit, use)
    for effect in use.secondaries:
        _try_secondary(use, effect)
    if not use.move.is_attack and len(use.arena.told) == mark:
        use.say("nothing")
    return "hit"


def _is_stopped(use: Use) -> bool:
    if blocker := use.blocker:
        use.say("blocked", name=blocker.name)
        if blocker.on_block:
            blocker.on_block(use)
    elif use.is_immune:
        use.say("immune")
    elif use.meets_substitute and not use.move.is_attack:
        use.say("decoyed")
    else:
        return False
    return True


def _strike(use: Use) -> None:
    user, target = use.user, use.target
    use.hits = _roll_hits(use)
    use.critical = _roll_critical(use)
    worked = work_out(use)
    use.arena.sums.append((use.arena.action, worked))
    use.say("hits", count=use.hits, damage=worked.damage)
    if use.critical:
        use.say("critical")
    if worked.bap is not None and (steps := type_steps(use)):
        use.say("effective" if steps > 0 else "resisted")
    _deal(use, worked.damage)
    if use.dealt and use.move.drain:
        user.drain(max(1, half_up(use.dealt * use.move.drain)))
    if use.dealt and use.move.recoil and not use.has("no_recoil"):
        user.suffer(half_up(use.dealt * use.move.recoil), scores=False, event="recoil")
    if not use.hit_substitute and (use.type == "Fire" or "thawsTarget" in use.flags):
        status.cure(target, "frz")


def _deal(use: Use, damage: int) -> None:
    target = use.target
    if use.meets_substitute:
        use.hit_substitute = True
        use.dealt = min(damage, target.substitute)
        target.substitute -= use.dealt
        # Or else one action would cancel two blows, and every target would open with a Substitute.
        use.scored = 0 if use.arena.edition == FIRST else damage - use.dealt
        use.user.score += use.scored
        target.say("substitute_holds" if target.substitute else "substitute_breaks", count=use.scored)
        return
    absorbed = any(rule.absorbs(use) for rule in use.against if rule.absorbs)
    survives = not absorbed and damage >= target.hp and (use.has("spares") or use.meets("endures"))
    use.dealt = target.lose(0 if absorbed else target.hp - 1 if survives else damage, scores=False)
    use.scored = use.dealt if use.arena.edition == FIRST else damage
    use.user.score += use.scored
    target.hit_by = use
    if survives:
        target.say("hangs_on")


def _roll_hits(use: Use) -> int:
    if use.has("most_hits"):
        return use.hits
    if len(use.move.hits) == 2:
        return use.arena.pick("hits", _TWO_TO_FIVE)
    if "multiaccuracy" in use.flags:
        return next((n for n in range(1, use.hits) if not use.arena.chance("hit", use.accuracy)), use.hits)
    return use.hits


def _roll_critical(use: Use) -> bool:
    if use.move.rule.damage or use.meets("no_critical"):
        return False
    stage = use.move.high_critical + sum(rule.critical(use) for rule in use.own if rule.critical)
    if "willCrit" in use.flags or stage >= len(_CRITICAL_ODDS):
        return True
    return use.arena.chance("critical", 1, _CRITICAL_ODDS[stage])


def _try_secondary(use: Use, effect: Effect) -> None:
    shielded = use.hit_substitute or use.meets("no_secondary")
    too_late = effect.status == "flinch" and use.target.moved
    if use.target.hp <= 0 or too_late or (shielded and not effect.own):
        return
    if use.arena.chance(effect.status or "effect", effect.chance):
        _apply(use, effect)


def _apply(use: Use, effect: Effect) -> None:
    if not use.hit_substitute:
        receiver = use.target if use.aimed else use.user
        shift(receiver, effect.stages, by_foe=use.aimed)
        if effect.status:
            status.inflict(receiver, effect.status, by_foe=use.aimed)
        if effect.act:
            effect.act(use)
    shift(use.user, effect.own)
