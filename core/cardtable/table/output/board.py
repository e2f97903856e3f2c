"""The board: a lobby or a hand as one message, edited in place, which ends as that hand's record."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from cardtable.chat import Line, Live, Post
from cardtable.table.context import Context
from cardtable.table.model.board import Board, Note
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Answer, Draft, Footer
from cardtable.table.model.pages import in_view
from cardtable.table.model.state import SECOND, Table
from cardtable.table.output import board_parts, notes
from cardtable.table.output.composer import Composer, alerting
from cardtable.table.output.nudges import opened_menu
from cardtable.table.output.prompts import standing_footer

#: Characters. A message with a picture holds 1,024 on Telegram, whose commands are a little longer.
LONGEST = 900
_LONGEST_LOBBY = 3000
_LEAST_FOR_NOTES = 250
#: A report that is longer than this gets a message of its own.
_LONGEST_KEPT = 350
#: After so many typed commands the board is out of sight on a phone. A hand takes three messages at most.
_BURIED_BY, _MOST_MESSAGES = 8, 3
_REMARK_LIFE = 10 * SECOND


def is_shown_in(table: Table, chat: Chat) -> bool:
    """Also when the game has just ended, or `board` been turned off, and the last one is still to close."""
    return table.has_board(chat.platform) or (chat.id in table.boards and chat.platform in table.editing)


def publish(out: Composer, chat: Chat, footer: Footer | None) -> bool:
    """`footer` is None if there is no news. Returns whether the board has answered the sender."""
    return _Update(out, chat).publish(footer)


def is_left_to_pages(ctx: Context, chat: Chat) -> bool:
    """While everyone who plays has the page in view, a chat hears only how each hand ends."""
    if not (ctx.table.pages and ctx.playing) or ctx.request.typed_in(chat):
        return False
    standings = ctx.running.standings()
    people = (each.person for each, out in zip(ctx.match.players, standings, strict=True) if not out)
    return all(in_view(ctx.table.pages, person) for person in people if person)


def take_down(out: Composer, chat: Chat) -> None:
    """Leaves no dead buttons in a chat that leaves the table."""
    if chat.id in out.ctx.table.boards:
        _Update(out, chat).close()


def forget_lost_chats(table: Table) -> None:
    chats = {chat.id for chat in table.chats if chat.platform in table.editing}
    table.boards = {chat: board for chat, board in table.boards.items() if chat in chats}


class _Update:
    """One input's changes to one chat's board."""

    def __init__(self, out: Composer, chat: Chat) -> None:
        self._out, self._ctx, self._chat = out, out.ctx, chat
        self._boards = out.ctx.table.boards
        #: This input's notes on the present board, which are all shown if they fit.
        self._news: list[Note] = []
        self._drafts: list[Draft] = []
        self._action: Literal["show", "resend"] = "show"
        self._opened = False
        self._number = 0

    def publish(self, footer: Footer | None) -> bool:
        ctx, output = self._ctx, self._ctx.output
        if ctx.transaction.erased and (board := self._boards.get(self._chat.id)):
            board.title, board.notes, board.remark = (), [], ()
        if footer:
            self._take_news(footer)
        if not ctx.table.has_board(self._chat.platform):
            self._finish(footer)
            return False
        answered = self._take_answer()
        if footer or answered or output.redraw:
            self._show(footer or standing_footer(ctx, public=False))
        return answered

    def close(self) -> None:
        """The message becomes a record: its title, what was to be kept, and how it ended."""
        board = self._boards.pop(self._chat.id)
        self._number = board.number + 1
        lines = [*board.title, *notes.lines_of(notes.for_record(board.notes, self._news))]
        fits, rest = notes.split(lines, LONGEST if board.hand is not None else _LONGEST_LOBBY)
        visual = next((d.visual for d in reversed(self._drafts) if d.visual and d.audience is None), None)
        picture = self._out.words(self._chat).picture(visual) if board.hand is not None else None
        live = Live(board.key, "close" if fits else "delete")
        self._send(replace(self._out.post(self._chat, fits, Footer()), live=live, picture=picture))
        if rest:
            self._send(self._out.post(self._chat, rest, Footer()))
        self._news, self._drafts, self._action = [], [], "show"

    # News

    def _take_news(self, footer: Footer) -> None:
        ctx, output = self._ctx, self._ctx.output
        board = self._boards.get(self._chat.id)
        if board and board.game != ctx.game_tag:
            self.close()
        elif board and board.hand is None and ctx.playing:
            board.title = board_parts.lobby_record(self._out, self._chat)
        hands = _by_hand(output.drafts[: output.results_from], self._chat)
        for position, drafts in enumerate(hands):
            if position:
                self._turn_over(marked=True)
            self._add(drafts)
        if ctx.playing and len(hands) == 1:
            board = self._board()
            if board.hand is None or (not board.marked and board.hand != self._hands_played()):
                # A game that marks no event as a hand's first.
                self._turn_over(marked=False)

    def _add(self, drafts: Sequence[Draft]) -> None:
        is_result = self._ctx.hand_ended and not any(draft.new_hand for draft in drafts)
        for keep, group in groupby(drafts, lambda draft: draft.keep):
            run = list(group)
            self._drafts += run
            told = [self._lines(draft) for draft in run if not draft.restated]
            lines = [line for each in told for line in each]
            if keep and self._ctx.playing and notes.length(lines) > _LONGEST_KEPT:
                self._report(lines)
            else:
                self._news += [Note(each, keep or is_result) for each in told if each]

    def _report(self, lines: Sequence[Line]) -> None:
        """What led up to it goes with it, and the board follows below with how it ended."""
        board, before = self._boards.get(self._chat.id), self._news
        if board and board.hand is not None:
            before, board.notes = [*board.notes, *before], []
        self._send(self._out.post(self._chat, [*notes.lines_of(before), *lines], Footer()))
        self._news = [Note((lines[-1],), False)] if not self._ctx.hand_ended else []
        self._action = "resend"

    def _turn_over(self, *, marked: bool) -> None:
        board = self._boards.get(self._chat.id)
        if board and board.hand is None and not marked:
            # What a game says as it begins belongs to its first hand.
            news, drafts, self._news, self._drafts = self._news, self._drafts, [], []
            self.close()
            self._news, self._drafts = news, drafts
        elif board:
            self.close()
        self._open(marked=marked)

    def _finish(self, footer: Footer | None) -> None:
        """The game is over, or is to be shown as a stream from now on."""
        output = self._ctx.output
        results = [] if output.results_from is None else output.drafts[output.results_from :]
        lines = self._out.lines(self._chat, (each for each in results if each.audience in (None, self._chat)))
        if not lines:
            lines, self._news = notes.lines_of(self._news), []
        if self._chat.id in self._boards:
            self.close()
        if footer:
            self._send(self._out.post(self._chat, [*notes.lines_of(self._news), *lines], footer))

    # The sender's answer

    def _take_answer(self) -> bool:
        request, reply = self._ctx.request, self._ctx.output.reply
        if request.input.origin != self._chat.id or request.input.visit or reply is None:
            return False
        words, board = self._out.words(self._chat), self._board()
        if reply.current:
            self._action, board.buried = "resend", 0
            lines = words.lines(reply.remark)
        elif not self._belongs_on_board(reply):
            return False
        else:
            lines = board_parts.remark(self._out, self._chat, reply)
        board.remark, board.remark_until = tuple(lines), self._ctx.now + _REMARK_LIFE
        board.remark_for = _sender(self._ctx)
        return True

    def _belongs_on_board(self, reply: Answer) -> bool:
        """A refusal or a menu does, in a group, unless a pop-up or the presser's nudge takes it."""
        message = self._ctx.request.message
        if self._chat.private or message.popup or reply.stays or not (reply.brief or reply.footer.buttons):
            return False
        return message.turn is None or opened_menu(self._ctx) is None

    # The message

    def _show(self, footer: Footer) -> None:
        ctx, out, chat, board = self._ctx, self._out, self._chat, self._board()
        if self._news and (ctx.now > board.remark_until or _sender(ctx) == board.remark_for):
            board.remark = board.remark if ctx.output.reply else ()
        head, visual = board_parts.head(out, chat)
        board.title = board.title or board_parts.title(out, chat, head, self._drafts)
        loud = self._opened and not ctx.playing
        post = board_parts.ending(out, chat, footer, board.remark)
        room = (LONGEST if ctx.playing else _LONGEST_LOBBY) - notes.length([*head, *post.lines])
        board = self._make_room(board, max(room, _LEAST_FOR_NOTES))
        self._surface_if_buried(board)
        if is_left_to_pages(ctx, chat):
            return
        body = notes.lines_of(board.notes)
        post = replace(
            post,
            lines=notes.paragraphs(
                [*out.which_game(chat), *head], body if loud else notes.without_alerts(body), post.lines
            ),
            extras=out.buttons(chat, board_parts.extras(out, chat, self._drafts)),
            picture=out.words(chat).picture(visual),
            live=Live(board.key, self._action),
            quiet=not loud,
        )
        out.send(chat, post, clock=ctx.table.clocks if ctx.output.starts_clock else 0)

    def _make_room(self, board: Board, room: int) -> Board:
        """Old moves go first. What must stay, and does not fit, stays behind as a record."""
        shown = notes.recent(board.notes, self._news, room)
        if notes.length(notes.lines_of(shown)) <= room:
            board.notes = shown
            return board
        behind, shown = notes.overflow(shown, room)
        board.notes, self._news, drafts = [], behind, self._drafts
        self.close()
        follower = self._open(marked=board.marked)
        follower.title, follower.notes, follower.hand = board.title, shown, board.hand
        follower.messages, self._drafts = board.messages + 1, drafts
        return follower

    def _surface_if_buried(self, board: Board) -> None:
        message = self._ctx.request.input.message
        if self._opened or not (message and self._ctx.request.typed_in(self._chat)):
            return
        board.buried += not message.popup and message.turn is None and self._action == "show"
        if self._chat.private and board.buried:
            self._action, board.buried = "resend", 0
        elif board.buried >= _BURIED_BY and board.messages < _MOST_MESSAGES:
            self._action, board.buried, board.messages = "resend", 0, board.messages + 1

    def _board(self) -> Board:
        return self._boards.get(self._chat.id) or self._open(marked=False)

    def _open(self, *, marked: bool) -> Board:
        ctx = self._ctx
        hand = self._hands_played() if ctx.playing else 0 if marked else None
        board = Board(ctx.game_tag, self._number, hand=hand, marked=marked)
        self._boards[self._chat.id], self._opened, self._action = board, True, "show"
        return board

    def _hands_played(self) -> int:
        return int(self._ctx.game.hands_played(self._ctx.running.state))

    def _lines(self, draft: Draft) -> tuple[Line, ...]:
        lines = self._out.lines(self._chat, [draft], None if self._ctx.playing else alerting(self._chat))
        if draft.text.kind != "echo":
            return tuple(lines)
        # The chat has just seen it typed, but a record should have its banter.
        return tuple(Line("flavour", line.spans) for line in lines if draft.keep or line.kind != "echo")

    def _send(self, post: Post) -> None:
        self._out.send(self._chat, replace(post, lines=notes.without_alerts(post.lines), quiet=True))


def _sender(ctx: Context) -> str:
    return ctx.request.sender.id if ctx.request.input.message else "nobody"


def _by_hand(drafts: Sequence[Draft], chat: Chat) -> list[list[Draft]]:
    """What the chat hears, cut before each new hand. The first part belongs to the message that stands."""
    hands: list[list[Draft]] = [[]]
    for draft in drafts:
        if draft.new_hand:
            hands.append([])
        if draft.audience in (None, chat):
            hands[-1].append(draft)
    return hands
