"""Major status, confusion and flinching (A10)."""

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import confusion_damage
from cardtable.games.pokermon.battle.engine.use import Use

MAJOR = ("brn", "psn", "tox", "par", "slp", "frz")
#: What lingering harm deals in an action, unless the rules give another number.
LINGERING = 2
#: What stands in ASB's scale for an eighth of full HP in the games, and for a quarter.
EIGHTH, QUARTER = 2, 4

_IMMUNE_TYPES = {
    "brn": {"Fire"},
    "psn": {"Poison", "Steel"},
    "tox": {"Poison", "Steel"},
    "par": {"Electric"},
    "frz": {"Ice"},
}
_DAMAGE = {"brn": LINGERING, "psn": LINGERING, "tox": 1}


def inflict(battler: Battler, status: str, *, by_foe: bool = True) -> None:
    """Gives a major status, "confusion" or "flinch", if it can take hold."""
    if not _is_open_to(battler, status) or is_warded(battler, status):
        return
    if status == "flinch":
        battler.flinched = True
        return
    if status == "confusion":
        battler.confused = True
    else:
        battler.status, battler.status_scores = status, by_foe
    if status in ("slp", "frz"):
        battler.moves_to_lose = battler.arena.roll("length", 2)
        battler.moves_to_lose -= status == "slp" and battler.has("early_bird")
    battler.say(f"gets.{status}")
    if by_foe:
        react(battler, status)


def is_warded(battler: Battler, trouble: str) -> bool:
    """Whether a rule keeps the trouble off. If so, the report says which."""
    for rule in battler.rules():
        if rule.wards and rule.wards(battler, trouble):
            battler.say("warded", name=rule.name)
            return True
    return False


def cure(battler: Battler, *statuses: str) -> None:
    """Ends its major status, if that is one of `statuses`."""
    if battler.status in statuses and battler.hp > 0:
        battler.say({"slp": "wakes", "frz": "thaws"}.get(battler.status, "cured"))
        battler.status = ""


def loses_move(use: Use) -> bool:
    """Whether the user's state costs it this move."""
    user = use.user
    if user.status in ("slp", "frz"):
        if user.moves_to_lose <= 0 or (user.status == "frz" and "defrost" in use.flags):
            cure(user, user.status)
        else:
            user.moves_to_lose -= 1
            if not (user.status == "slp" and use.has("sleepwalks")):
                user.say(f"lost.{user.status}")
                return True
    if user.flinched:
        user.say("lost.flinch")
        react(user, "flinch")
        return True
    if user.confused and use.arena.chance("self_hit", 50):
        user.say("lost.confusion", amount=user.lose(confusion_damage(user), scores=False))
        return True
    if user.status == "par" and use.arena.chance("full_paralysis", 25):
        user.say("lost.par")
        return True
    return False


def linger(battler: Battler) -> None:
    """The damage at the end of an action."""
    if damage := _DAMAGE.get(battler.status):
        if battler.status == "brn" and battler.has("half_burn"):
            damage //= 2
        event = "burns" if battler.status == "brn" else "poisoned"
        battler.suffer(damage, scores=battler.status_scores, event=event)


def _is_open_to(battler: Battler, status: str) -> bool:
    if battler.hp <= 0:
        return False
    if status == "flinch":
        return not battler.moved
    if status == "confusion":
        return not battler.confused
    corroded = status in ("psn", "tox") and battler.foe.has("corrodes")
    return not battler.status and (corroded or _IMMUNE_TYPES.get(status, set()).isdisjoint(battler.types))


def react(battler: Battler, status: str) -> None:
    """Lets its rules answer a trouble that has just come upon it."""
    for rule in battler.rules(pierced=False):
        if rule.afflicted:
            mark = len(battler.arena.told)
            rule.afflicted(battler, status)
            battler.arena.credit(rule, mark)
