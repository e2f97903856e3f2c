"""Checks what players saw in a fault run against Redis. Each function yields the faults it finds."""

import json
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from cardtable.plugin import Entrant, Move
from cardtable.plugin.chance import seed_from
from cardtable.store.reader import RedisReader
from cardtable.table.model.chat import Chat
from cardtable.table.model.state import LogPosition
from cardtable.table.model.transaction import Slot
from cardtable.table.play.ending import log_name
from cardtable.table.proof.recorder import Act, Recorder
from cardtable_workers.runtime.wiring import installed_games
from tests.support.fault_run import is_cash
from tests.support.secrecy import cards_in, shown_to

SEATS = range(3)
NOT_MOVES = ("!new", "!addbot", "!start", "!end", "!proof", "!history", "!ask")
#: The names that a command's move may have in the log, where they are not its own.
LOGGED_AS = {
    "bet": {"raise"},
    "allin": {"raise", "call"},
    "call": {"call", "check"},
    "auto": {"auto", "orders"},
}


@dataclass
class Stored:
    """What Redis holds. `games` are each chat's logs with their secrets, the one in progress last."""

    posts_written: int
    set_aside: int
    games: dict
    tables: dict
    careers: dict
    games_counted: dict
    queued: list
    guest_logs: dict = field(default_factory=dict)
    nets: dict = field(default_factory=lambda: defaultdict(list))
    rewound: bool = False


def read_store(database, evidence):
    redis, reader = database.redis, RedisReader(database)
    stored = Stored(int(redis.get("ct:posts")), redis.llen("ct:aside"), defaultdict(list), {}, {}, {}, [])
    for post in first_arrivals(evidence):
        if "file" in post:
            *log, last = post["file"]["text"].splitlines()
            stored.games[post["chat"]].append((log, json.loads(last)["secret"]))
    for chat in evidence.acked:
        platform = chat.partition("-")[0]
        table, _ = stored.tables[chat] = reader.table(Chat.of_group(platform, chat).id)
        if table.match:
            stored.games[chat].append((reader.log(log_name(table.match)), table.match.secret))
            if redis.zscore("ct:deadlines", table.id) is None:
                stored.queued.append(f"{chat} has no deadline")
        figures = reader.statistics(table.id)
        stored.games_counted[chat] = sum(int(figures[name]) for name in figures if name.endswith(":games"))
        for seat in range(3):
            person = Chat.of_user(platform, f"{chat}/{seat}").id
            stored.nets[chat].append(int(figures.get(f"{person}:holdem:net", 0)))
            stored.careers[chat, seat] = json.loads(
                reader.record(Slot("player", person, "career:pokermon")) or "{}"
            )
    for each in evidence.guest_tables:
        match = reader.table(each.id)[0].match
        stored.guest_logs[each.id] = reader.log(log_name(match)), match.secret
    stored.rewound = redis.hexists("ct:counts", "rewound_at")
    stored.queued += [
        key for pattern in ("ct:inbox:*", "ct:out:*", "ct:parked") for key in redis.keys(pattern)
    ]
    return stored


def audit(evidence, stored):
    replays = {chat: [replay(*game) for game in games] for chat, games in stored.games.items()}
    checks = (answers(evidence), moves(evidence, stored), posts(evidence, stored), secrecy(evidence, stored))
    checks += (guests(evidence, stored), states(stored, replays), prizes(stored, replays))
    return [fault for check in (*checks, rest(evidence, stored, replays)) for fault in check]


def first_arrivals(evidence):
    firsts = {}
    for post in evidence.posts:
        firsts.setdefault(post["id"], post)
    return list(firsts.values())


@dataclass
class Replay:
    """A log played again. It notes the first line that `differs`, and the first that is `unbalanced`."""

    recorder: Recorder
    awards: list
    differs: int | None = None
    unbalanced: int | None = None


def replay(log, secret):
    header = json.loads(log[0])
    recorder = Recorder(installed_games()[header["game"]], seed_from(secret, header["luck"]), LogPosition())
    entrants = [Entrant(**seat) for seat in header["seats"]]
    step, written = recorder.begin(header["options"], entrants, header["sha256"], header["luck"])
    result = Replay(recorder, list(step.awards))
    for number, text in enumerate(log):
        line, before = json.loads(text), recorder.state
        try:
            if number:
                move = Move(**line["move"]) if "move" in line else None
                act = Act(
                    line["do"], line.get("seat", 0), move, line.get("entry"), line.get("computer", False)
                )
                step, written = recorder.act(act)
                result.awards += step.awards
        except Exception:
            written = None
        if written != text:
            result.differs = number + 1
            break
        is_poker = header["game"] in ("holdem", "omaha")
        if number and is_poker and chips_in(recorder.state) != chips_in(before) + bought_by(line, before):
            result.unbalanced = result.unbalanced or number + 1
    return result


def chips_in(state):
    """All that is in stacks, in the pot or on its way to a stack, and all that was taken from the table."""
    betting = state.betting
    return sum(
        (*betting.stacks, *betting.stakes, betting.dead, *(p.incoming + p.taken for p in state.players))
    )


def bought_by(line, state):
    if line["do"] == "enter":
        took = sum(player.left_with for player in state.players[line["seat"] :][:1])
        return line["entry"].get("buy_in") or max(state.structure.stack, took)
    return line["move"]["amount"] if line.get("move", {}).get("name") == "rebuy" else 0


def answers(evidence):
    """Every acknowledged message was answered once, in the order of the acknowledgements."""
    answered = defaultdict(list)
    for post in first_arrivals(evidence):
        if post["chat"] and post["reply_to"]:
            answered[post["chat"]].append(post["reply_to"])
    for chat, acked in evidence.acked.items():
        times = Counter(answered[chat])
        yield from (f"lost: {name} in {chat}" for name in acked if not times[name])
        yield from (f"doubled: {name} in {chat}" for name in acked if times[name] > 1)
        if list(times) != [name for name in acked if times[name]]:
            yield f"reordered: the commands of {chat}"


def moves(evidence, stored):
    """The moves that were accepted are the people's moves in the logs, one for one."""
    answers = (post for post in evidence.posts if post["chat"] and not post["aside"])
    accepted = {post["reply_to"] for post in answers if post["status"] != "lobby"}
    for chat, acked in evidence.acked.items():
        typed = [evidence.sent[name] for name in acked if name in accepted]
        typed = [message for message in typed if not message["text"].startswith(NOT_MOVES)]
        lines = [json.loads(line) for log, _ in stored.games[chat] for line in log[1:]]
        logged = [line for line in lines if line["do"] in ("move", "enter", "remove") and line["seat"] < 3]
        if len(typed) != len(logged) or not all(map(is_logged_as, typed, logged)):
            yield f"log differs: {chat} made {len(typed)} moves, and its logs hold {len(logged)}"


def is_logged_as(message, line):
    word, _, rest = message["text"][1:].partition(" ")
    if not message["user"].endswith(f"/{line['seat']}"):
        return False
    if line["do"] == "enter":
        return word == "join" and line["entry"].get("buy_in") == (int(rest) if rest else None)
    if line["do"] == "remove":
        return word == "leave"
    same_sum = word not in ("bet", "raise", "rebuy") or line["move"].get("amount") == int(rest)
    return line["move"]["name"] in LOGGED_AS.get(word, {word}) and same_sum


def posts(evidence, stored):
    """Redis numbers the posts as it stores them, so a gap or a swap shows."""
    firsts = {post["id"]: post for post in first_arrivals(evidence)}
    yield from (f"post changed: {post['id']}" for post in evidence.posts if post != firsts[post["id"]])
    numbers = defaultdict(list)
    for name, post in firsts.items():
        numbers[post["chat"] or post["user"]].append(int(name.rpartition("-")[2]))
    yield from (f"posts out of order: to {to}" for to, seen in numbers.items() if seen != sorted(seen))
    if sorted(number for seen in numbers.values() for number in seen) != list(
        range(1, stored.posts_written + 1)
    ):
        yield f"posts missing: {len(firsts)} of {stored.posts_written} arrived"


def secrecy(evidence, stored):
    """A post's text, buttons and file hold only cards that its game's log shows to its reader.

    `history` and `proof` speak of earlier games. A proof shows every card, so its game must be over.
    """
    by_chat = defaultdict(list)
    for post in first_arrivals(evidence):
        by_chat[post["chat"] or post["user"].partition("/")[0]].append(post)
    for chat in evidence.acked:
        posts = [(post, evidence.sent.get(post["reply_to"], {}).get("text")) for post in by_chat[chat]]
        starts = sorted({stored_at(post) for post, cause in posts if cause == "!start" and not post["aside"]})
        seen = [{seat: shown_to(seat, log) for seat in (None, *SEATS)} for log, _ in stored.games[chat]]
        ended = 0
        for post, cause in posts:
            ended += bool(post["chat"] and post["status"] == "over" and not post["aside"])
            if "file" in post:
                if post["file"]["text"].splitlines()[:-1] not in [
                    log for log, _ in stored.games[chat][:ended]
                ]:
                    yield f"leak: the file of post {post['id']}"
                continue
            begun, seat = (
                bisect_right(starts, stored_at(post)),
                None if post["chat"] else int(post["user"][-1]),
            )
            # A game's last posts may share their millisecond with the next one's start.
            since = 0 if cause == "!history" else begun - 1 - (stored_at(post) in starts)
            allowed = set().union(*(game[seat] for game in seen[max(0, since) : begun]))
            yield from (f"leak: {face} in post {post['id']}" for face in cards_in(post) - allowed)


def stored_at(post):
    return int(post["id"].partition("-")[0])


def guests(evidence, stored):
    """Each command from a page was played once and in order, and no page saw a move taken back."""
    for table in evidence.guest_tables:
        log, secret = stored.guest_logs[table.id]
        logged = [(line["seat"], line["move"]["name"]) for line in map(json.loads, log[1:])]
        if logged != list(table.moves.values()):
            yield f"log differs: the guests at {table.id} made {len(table.moves)} moves, not {len(logged)}"
        if table.setbacks or (again := replay(log, secret)).differs or again.unbalanced:
            yield f"no replay: the guests' table {table.id}"


def states(stored, replays):
    for chat, (table, saved) in stored.tables.items():
        for number, again in enumerate(replays[chat], 1):
            recorder, differs = again.recorder, again.differs
            if again.unbalanced:
                yield f"money: line {again.unbalanced} of game {number} in {chat} makes or loses some"
            running = table.match is not None and number == len(replays[chat])
            if differs:
                yield f"no replay: line {differs} of game {number} in {chat}"
            elif running and (recorder.game.save(recorder.state), recorder.trail) != (
                saved,
                table.match.trail,
            ):
                yield f"no replay: the stored state of {chat}"
            elif not running and recorder.game.prompt(recorder.state):
                yield f"no replay: game {number} in {chat} has no end"


def prizes(stored, replays):
    """Each record holds the sum of what the replays award. Seat 0 is also the referee."""
    for (chat, seat), career in stored.careers.items():
        won = [award.prize for again in replays[chat] for award in again.awards if (award.seat or 0) == seat]
        for counter in ("cc", "uc"):
            if career.get(counter, 0) != (due := sum(prize.get(counter, 0) for prize in won)):
                yield f"wrong prize: {chat}/{seat} has {career.get(counter, 0)} {counter}, not {due}"
    for chat, (table, _) in stored.tables.items():
        if is_cash(chat):
            closed = [again.recorder for again in replays[chat][: len(replays[chat]) - bool(table.match)]]
            due = [sum([*each.game.nets(each.state), 0][seat] for each in closed) for seat in SEATS]
            if stored.nets[chat] != due or sum(due):
                yield f"money: the season of {chat} has the nets {stored.nets[chat]}, not {due}"
        elif stored.games_counted[chat] != 3 * (len(replays[chat]) - bool(table.match)):
            yield f"wrong prize: the games counted in {chat}"


def rest(evidence, stored, replays):
    """Nothing waits, and the last word in each chat asks for the turn that its table is at."""
    yield from (f"stuck: {what}" for what in stored.queued)
    if stored.rewound:
        yield "lost: Redis went back in time"
    if stored.set_aside:
        yield f"stuck: {stored.set_aside} inputs were set aside"
    last = {post["chat"]: post for post in first_arrivals(evidence) if not post["aside"]}
    for chat, (table, _) in stored.tables.items():
        if not table.match or (last[chat]["prompt"] or {}).get("turn") == table.turn:
            continue
        if not (is_cash(chat) and lacks_players(replays[chat][-1].recorder.state, table.match)):
            yield f"stuck: {chat} asks nobody for turn {table.turn}"


def lacks_players(state, match):
    """A cash table rightly waits while fewer than two of its players have chips."""
    stacks = zip(match.players, state.players, state.betting.stacks, strict=True)
    return (
        match.waiting and sum(not seat.gone and stack + own.incoming > 0 for seat, own, stack in stacks) < 2
    )
