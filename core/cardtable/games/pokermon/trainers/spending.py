"""Asks once before a purchase, and pays for it (K34, K35).

The open question is kept in the trainer's record, which changes in one commit. So a yes that comes twice, or
from two chats, finds nothing left to pay, and one from somebody else finds only their own question.
"""

import re
from collections.abc import Callable

from cardtable.games.pokermon.trainers import purchases
from cardtable.games.pokermon.trainers.prizes import counters
from cardtable.games.pokermon.trainers.purchases import Purchase
from cardtable.games.pokermon.trainers.roster import Bill, Trainer
from cardtable.plugin import Offer, Phrase, Refusal, phrase

PURCHASES: dict[str, Callable[[Trainer, str], Purchase]] = {
    "buy": purchases.buy,
    "teach": purchases.teach,
    "unlock": purchases.unlock,
    "evolve": purchases.evolve,
}

_VERDICT = re.compile(r"(yes|no)(?: +(x[0-9a-f]{8}))?[.!]?", re.IGNORECASE)


def spend(trainer: Trainer, command: str, text: str) -> tuple[Phrase, list[Offer]]:
    """Answers one of the `PURCHASES`, and changes `trainer`. Raises `Refusal`."""
    agreed = None
    if verdict := _VERDICT.fullmatch(text):
        agreed, trainer.bill = trainer.bill, None
        if agreed is None or agreed.command != command or verdict[2] not in (None, agreed.code):
            raise Refusal("spend.nothing_asked")
        if verdict[1].lower() == "no":
            return phrase("spend.dropped"), []
        text = agreed.text
    purchase = PURCHASES[command](trainer, text)
    bill = Bill(command=command, text=purchase.text, costs=_costs(trainer, purchase))
    # Full EC are not used up, so that evolution costs nothing.
    if bill == agreed or (command == "evolve" and not bill.costs):
        _take(trainer, purchase, bill)
        purchase.deliver()
        done = Phrase(f"{command}.done", purchase.facts)
        return phrase("spend.paid", done=done, costs=counters(**bill.costs)) if bill.costs else done, []
    trainer.bill = bill
    return _question(purchase, bill)


def _costs(trainer: Trainer, purchase: Purchase) -> dict[str, int]:
    """Its own counter goes first, then the Pokémon's KOC, and last the trainer's UC."""
    pokemon, counter = purchase.pokemon, purchase.counter
    held = {counter: getattr(pokemon or trainer, counter.lower())}
    if pokemon:
        held["KOC"] = pokemon.koc
    held["UC"] = trainer.uc
    costs, owed = {}, purchase.price
    for name, amount in held.items():
        costs[name] = min(amount, owed)
        owed -= costs[name]
    if owed:
        have = [phrase("counter", amount=amount, name=name) for name, amount in held.items()]
        raise Refusal("spend.short", price=counters(**{counter: purchase.price}), held=have, missing=owed)
    # EC and DC are filled up, not spent.
    return {name: amount for name, amount in costs.items() if amount and name not in ("EC", "DC")}


def _take(trainer: Trainer, purchase: Purchase, bill: Bill) -> None:
    trainer.cc -= bill.costs.get("CC", 0)
    trainer.uc -= bill.costs.get("UC", 0)
    if pokemon := purchase.pokemon:
        pokemon.mc -= bill.costs.get("MC", 0)
        pokemon.koc -= bill.costs.get("KOC", 0)


def _question(purchase: Purchase, bill: Bill) -> tuple[Phrase, list[Offer]]:
    costs, command = counters(**bill.costs), bill.command
    words = Phrase(f"{command}.ask" if costs else "buy.ask_free", {**purchase.facts, "costs": costs})
    label = phrase("button.pay", costs=costs) if costs else phrase("button.take")
    return words, [
        Offer(f"{command} yes {bill.code}", label, phrase("hint.yes", command=command), tone="success"),
        Offer(f"{command} no {bill.code}", phrase("button.no"), phrase("hint.no", command=command)),
    ]
