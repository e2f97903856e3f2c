"""A Pokermon trainer's record, kept from one command to the next as the table would keep it."""

import json

import pytest

from cardtable.games.pokermon.trainers.prizes import Prize
from cardtable.plugin import Phrase, Refusal, Seat, Stream
from tests.support.pokermon import GAME, words

CAREERS = GAME.careers


class Career:
    def __init__(self, **record):
        self.record = record
        self.offers = ()

    def keep(self, record):
        self.record = json.loads(json.dumps(record))

    def join(self, text="", table="first", legendaries=False, **options):
        admission = CAREERS.admit(
            self.record, text, {"legendaries": legendaries, **options}, table, Stream(b"", table)
        )
        self.keep(admission.record)
        return admission

    def leave(self, table="first"):
        self.keep(CAREERS.release(self.record, table))

    def battle(self, name, battles, knock_outs=0):
        """A whole tournament of so many battles, and what the table is told."""
        species = self.join(name).entry["species"]
        prize = Prize(cc=battles, species=species, battles=battles, knock_outs=knock_outs)
        record, told = CAREERS.reward(self.record, prize.model_dump())
        self.keep(record)
        self.leave()
        return words(Phrase(told.key, {**told.facts, "who": Seat(0)}))

    def ask(self, command, text=""):
        reply = CAREERS.reply(self.record, command, text)
        self.keep(reply.record)
        self.offers = reply.offers
        return words(reply.words)

    def type(self, line):
        """The answer to a line, or its refusal. Either may have buttons."""
        try:
            return self.ask(*line.split(" ", 1))
        except Refusal as refused:
            self.offers = refused.offers
            return words(refused.phrase)

    def press(self, label):
        (offer,) = (offer for offer in self.offers if words(offer.label).startswith(label))
        return self.type(offer.command)


def refusal(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return words(refused.value.phrase)
