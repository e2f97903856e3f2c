"""Builds one input's posts, each in its reader's language, and adds them to the transaction."""

from collections.abc import Iterable, Sequence

from cardtable.chat import Button, Line, Post, Turn
from cardtable.chat.posts import Status
from cardtable.plugin import Quote, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Action, Draft, Footer, Visual
from cardtable.table.model.pages import WEB
from cardtable.table.model.transaction import Outgoing
from cardtable.table.output import prompts
from cardtable.table.output.rendering import Localizer


class Composer:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self._localizers: dict[str, Localizer] = {}
        self._by_reader: dict[str, Localizer] = {}

    def words(self, to: Chat) -> Localizer:
        if to.id not in self._by_reader:
            language = self.ctx.languages.of(to)
            self._by_reader[to.id] = self._localizers.setdefault(language, Localizer(language))
        return self._by_reader[to.id]

    def send(self, to: Chat, post: Post, *, popup: bool = False, clock: int = 0) -> None:
        if to.platform != WEB:
            self.ctx.transaction.posts.append(Outgoing(to, post, popup, clock))

    def post(
        self,
        to: Chat,
        lines: Sequence[Line],
        footer: Footer,
        alerting: str | None = None,
        *,
        extras: Sequence[Action] = (),
        visual: Visual | None = None,
    ) -> Post:
        """`lines`, and then the footer as it applies to the people in that chat."""
        words, game = self.words(to), self.ctx.game_tag
        here = tuple(
            person.user
            for person in footer.asked
            if person.user is not None and person.platform == to.platform and to.user in (None, person.user)
        )
        can_answer = bool(here) or not footer.asked
        ending = words.lines([*footer.question, *(footer.hints if can_answer else ())], alerting)
        return Post(
            "",
            (*lines, *ending),
            self.cause(to),
            self._status(),
            Turn(self.ctx.table.turn, here) if here else None,
            words.buttons(footer.buttons, game) if can_answer else (),
            words.buttons(extras, game),
            picture=words.picture(visual),
            language=words.language,
            game=game,
        )

    def lines(self, to: Chat, drafts: Iterable[Draft], alerting: str | None = None) -> list[Line]:
        words = self.words(to)
        lines: list[Line] = []
        for draft in drafts:
            lines += words.lines([draft.text], alerting)[: 1 if draft.short else None]
        if self.ctx.request.typed_in(to):
            return lines
        return [Line("flavour", line.spans) if line.kind == "echo" else line for line in lines]

    def buttons(self, to: Chat, actions: Iterable[Action]) -> tuple[Button, ...]:
        return self.words(to).buttons(actions, self.ctx.game_tag)

    def extras(self, to: Chat) -> list[Action]:
        return prompts.extras(self.ctx, to)

    def which_game(self, chat: Chat) -> list[Line]:
        """What heads a post to a group that has two games."""
        match = self.ctx.table.match
        if match is None or not match.shares_chat or chat.private:
            return []
        key = "table.board.slow_game" if match.slow else "table.board.live_game"
        return self.words(chat).lines([self.ctx.output.text(phrase(key, title=phrase("title")))])

    def which_table(self, person: Chat) -> list[Line]:
        """What heads a private post to someone who sits at several tables."""
        match = self.ctx.table.match
        if match is None or (seat := match.seat_of(person)) is None or not match.players[seat].busy_elsewhere:
            return []
        others = [Seat(other) for other in range(len(match.players)) if other != seat]
        which = phrase("table.private.which", title=phrase("title"), count=len(others), others=others)
        if match.place:
            which = phrase("table.private.which_in", title=phrase("title"), place=Quote(match.place))
        return self.words(person).lines([self.ctx.output.text(which)])

    def cause(self, to: Chat) -> str | None:
        """The message that a post to that chat answers."""
        given = self.ctx.request.input
        same_platform = given.chat is not None and given.chat.platform == to.platform
        return given.message.id if given.message and same_platform and not given.visit else None

    def _status(self) -> Status | None:
        table = self.ctx.table
        return table.match.status if table.match else "over" if table.last else None


def alerting(chat: Chat) -> str | None:
    """The platform whose people a post's mentions alert. In a private chat they would alert nobody new."""
    return None if chat.private else chat.platform
