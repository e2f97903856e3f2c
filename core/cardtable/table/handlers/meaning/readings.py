"""The rule for doubt: a move is played only if nothing else in its message could change its meaning.

Otherwise nothing changes, and the sender is offered each legal move that the message might mean.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.parsing import bare_command, near_miss, split_spelling
from cardtable.plugin import Command, Money, Move, Offer, Quote, Refusal, phrase
from cardtable.plugin.amounts import Doubt
from cardtable.plugin.leftover import Leftover, lone_word, read_leftover
from cardtable.table.context import Context
from cardtable.table.parsing.names import name_key
from cardtable.table.parsing.typed import Typed, after_fillers, in_english
from cardtable.table.parsing.vocabulary import Grammar, command_of

_MOST_AMOUNTS = 3
_MOST_READINGS = 4
_LONGEST_QUOTE = 40


class MoveReader:
    """Reads one seated player's words, by the rules of the game in progress."""

    def __init__(self, ctx: Context, seat: int, grammar: Grammar) -> None:
        self._ctx = ctx
        self._seat = seat
        self._grammar = grammar

    def sure_move(self, command: Command, typed: Typed) -> tuple[Move, str]:
        """The move and its flavour. Raises `Refusal`, which is a `Doubt` if it might have been meant."""
        said, text, after = typed.said, typed.text, typed.said.after
        if command.multiline and after:
            text, after = f"{text}\n{after}".strip(), ""
        if command.free_text:
            if not said.prefixed and said.line.endswith(("?", "؟")):
                raise Doubt("table.doubt.speak", command=command.name)
            move, rest = self._read(command.name, text)
            return move, _joined(said.before, rest, after)
        try:
            arguments = in_english(command.name, text, self._grammar.words)
            move, unread = self._read(command.name, arguments.text)
        except Doubt as doubt:
            doubt.offers = doubt.offers or self.offers_for(self.guesses(command.name, text))
            raise
        rest = arguments.as_typed(unread)
        if key := self._doubt(command.name, move, "\n".join(filter(None, (rest, after))), typed):
            read = arguments.text.removesuffix(unread) if arguments.text.endswith(unread) else ""
            guesses = [
                f"{command.name} {read}",
                *self.guesses(command.name, f"{said.before}\n{text}\n{after}"),
            ]
            offers = self.offers_for(guesses) or self.usual_offers()
            raise Doubt(key, offers=offers, given=quoted(typed))
        return move, _joined(said.before, rest if said.prefixed else "", after)

    def guesses(self, name: str | None, text: str) -> list[str]:
        """Commands to try: `name` and each command in `text`, alone and with each amount in it."""
        leftover, by_number = self.leftover(text), self._ctx.game.number_command
        amounts = [str(amount) for amount in dict.fromkeys(leftover.amounts) if amount][:_MOST_AMOUNTS]
        names = [
            each for each in dict.fromkeys((name, *leftover.commands[:_MOST_READINGS], by_number)) if each
        ]
        word = self._grammar.words.argument(name, text.strip())[0] if name else None
        if name == by_number and leftover.qualified and len(amounts) == 1 and word in (None, "to"):
            amounts.append(f"by {amounts[0]}")
        first = [f"{name} {word}"] if word else []
        return first + [f"{each} {amount}" for each in names for amount in ("", *amounts)]

    def offers_for(self, lines: Iterable[str]) -> list[Offer]:
        """An offer for each different legal move among `lines`: the game's own, where it has one."""
        moves: dict[Move, str] = {}
        for line in dict.fromkeys(line.strip(" ,.") for line in lines):
            move = self._plain_move(line)
            if move and move not in moves and len(moves) < _MOST_READINGS and self._is_legal(move):
                moves[move] = line
        usual = {self._plain_move(offer.command): offer for offer in self.usual_offers()} if moves else {}
        offers = [usual.get(move) or self._new_offer(line, move) for move, line in moves.items()]
        return [replace(each, hint=phrase("table.hint.command", command=each.command)) for each in offers]

    def usual_offers(self) -> Sequence[Offer]:
        return self._ctx.game.offers(self._ctx.running.view(), self._seat)

    def command_in(self, line: str) -> str | None:
        return next(iter(self._grammar.split(line)[0]), None)

    def leftover(self, text: str) -> Leftover:
        return read_leftover(text, self._grammar.words, self._grammar.commands)

    def _doubt(self, name: str, move: Move, rest: str, typed: Typed) -> str | None:
        """The key of the reason not to play `move`, given the text that the game left unread."""
        before = typed.said.before
        if not (rest or before):
            return None
        leftover, action = self.leftover(rest), self.leftover(before)
        others = {each for each in leftover.commands if each != name and command_of(self._ctx.game, each)}
        if others and bare_command(rest, self._grammar.vocabulary, self._grammar.words) in others:
            return "table.move.two"
        amounts = [*leftover.amounts, *action.amounts][: 2 * _MOST_AMOUNTS]
        differs = any(amount is None or self._plain_move(f"{name} {amount}") != move for amount in amounts)
        if (
            (differs and leftover.opens_with_amount)
            or ((differs or leftover.qualified) and self._takes_a_sum(name, move))
            or (move.amount is not None and self._follows_the_sum(rest, typed))
        ):
            return "table.doubt.amount"
        offered = {self.command_in(offer.command) for offer in self.usual_offers()} if others else ()
        unsure = (
            leftover.unsure
            or (action.unsure and not action.talks)
            or not (typed.said.prefixed or leftover.empty)
            or not others.isdisjoint(offered)
            or self._names_another_player(move, rest)
        )
        return "table.doubt.unsure" if unsure else None

    def _takes_a_sum(self, name: str, move: Move) -> bool:
        """Whether the game reads a number after this command. It need not say so: it is simply tried."""
        if move.amount is not None or move.detail or move.target is not None:
            return move.amount is not None
        try:
            return self._read(name, "1")[1] != "1"
        except Refusal:
            return True

    def _follows_the_sum(self, rest: str, typed: Typed) -> bool:
        """Whether one unknown word, which is no player's name, comes straight after a sum that was typed."""
        typed_sum = typed.text.removesuffix(rest.partition("\n")[0])
        if not typed_sum.endswith(" ") or typed_sum.rstrip()[-1] in ",.!;:…":
            return False
        word = lone_word(rest, self._grammar.words)
        return word is not None and all(word not in name_key(p.name).split() for p in self._ctx.match.players)

    def _names_another_player(self, move: Move, rest: str) -> bool:
        if move.target is None:
            return False
        said = f" {name_key(rest)} "
        players = enumerate(self._ctx.match.players)
        keys = [name_key(player.name) for seat, player in players if seat not in (move.target, self._seat)]
        return any(key and f" {key} " in said for key in keys)

    def _read(self, name: str, text: str) -> tuple[Move, str]:
        ctx = self._ctx
        players = ctx.player_finder(self._grammar.words)
        return ctx.game.read_move(ctx.running.view(), self._seat, name, text, players)

    def _plain_move(self, line: str) -> Move | None:
        """The move that `line` is, if it is one and nothing more."""
        names, text = self._grammar.split(line)
        command = command_of(self._ctx.game, names[0]) if names else None
        if command is None or not command.kind.endswith("move"):
            return None
        try:
            move, rest = self._read(command.name, text)
        except Refusal:
            return None
        return None if rest else move

    def _is_legal(self, move: Move) -> bool:
        running = self._ctx.running
        try:
            self._ctx.game.play(running.state, self._seat, move, running.chance())
        except Refusal:
            return False
        return True

    def _new_offer(self, line: str, move: Move) -> Offer:
        exact, key = f"{move.name} {move.amount}", f"reading.{move.name}"
        if move.amount is not None and key in load_catalogue(self._ctx.game.wording):
            command = exact if self._plain_move(exact) == move else line
            return Offer(command, phrase(key, amount=Money(move.amount)))
        return Offer(line, phrase("table.doubt.reading", command=Quote(line, _LONGEST_QUOTE)))


def suggestions(typed: Typed) -> list[tuple[str, str]]:
    """Commands that are near in meaning or spelling to a line that is none, each with the text after it."""
    grammar, said = typed.grammar, typed.said
    for line in (said.line, *after_fillers(said.line, grammar.words)):
        term, rest = split_spelling(line, grammar.words.near)
        leftover = read_leftover(rest, grammar.words)
        if term and not (leftover.talks and (len(term) == 1 or not said.prefixed)):
            return [(meant, rest) for meant in grammar.words.near[term] if grammar.split(meant)[0]]
    slip = near_miss(said.line, grammar.commands)
    return [(name, said.line.partition(" ")[2]) for name in grammar.commands[slip]] if slip else []


def quoted(typed: Typed) -> Quote:
    return Quote(_joined(typed.said.line, typed.said.after), _LONGEST_QUOTE)


def _joined(*parts: str) -> str:
    return " ".join(part for part in parts if part)
