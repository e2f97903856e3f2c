"""How long a game usually takes, for the lobby."""

from cardtable.plugin import Options, Phrase, phrase


def usual_length(options: Options) -> Phrase:
    rounds, minutes = (16, 20) if options["double_every"] else (270, 360)
    return phrase("blackjack.length.minutes", rounds=rounds, minutes=minutes)
