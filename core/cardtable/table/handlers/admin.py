"""What the host, or an admin of the chat that opened the game, may do."""

from cardtable.plugin import Quote, Refusal
from cardtable.table.context import Context
from cardtable.table.handlers import lobby
from cardtable.table.play import steps
from cardtable.table.play.timing import LONGEST_PAUSE, in_words, start_clock


def has_authority(sitting: Context) -> bool:
    return lobby.is_host(sitting) or (sitting.message.admin and sitting.chat.id == sitting.match.opened_in)


def require_authority(sitting: Context) -> None:
    if not has_authority(sitting):
        key = "table.host.elsewhere" if sitting.message.admin else "table.host.only"
        raise Refusal(key, host=Quote(sitting.match.host_name))


def kick(sitting: Context, text: str) -> None:
    require_authority(sitting)
    if not sitting.match.players:
        raise Refusal("table.kick.empty")
    seat, _ = sitting.roll().find(text)
    player = sitting.match.players[seat]
    if player.gone:
        raise Refusal("table.kick.gone", who=Quote(player.name))
    lobby.unseat(sitting, [seat], "table.kick.kicked")


def pause(sitting: Context, _: str) -> None:
    require_authority(sitting)
    match = sitting.match
    if match.paused or not sitting.playing:
        raise Refusal("table.paused.already" if match.paused else "table.start.not_yet")
    match.paused, match.clock, match.computers_at = True, None, None
    match.look_at = sitting.now + LONGEST_PAUSE
    sitting.say("table.paused.by", who=Quote(sitting.sender_name), time=in_words(LONGEST_PAUSE))


def resume(sitting: Context, _: str) -> None:
    require_authority(sitting)
    if not sitting.match.paused:
        raise Refusal("table.paused.not")
    sitting.match.paused = False
    sitting.say("table.paused.resumed", who=Quote(sitting.sender_name))
    if prompt := sitting.game.prompt(sitting.referee.state):
        start_clock(sitting, prompt)


def end(sitting: Context, _: str) -> None:
    require_authority(sitting)
    sitting.say(f"table.over.ended.{sitting.match.status}", who=Quote(sitting.sender_name))
    steps.end_early(sitting)
