"""Checks what players saw in a fault run against Redis. Each function yields the faults it finds."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass

from cardtable.plugin import Entrant, Move
from cardtable.plugin.chance import seed_from
from cardtable.store.reader import RedisReader
from cardtable.table.model.chat import Chat
from cardtable.table.model.state import LogPosition
from cardtable.table.model.transaction import Slot
from cardtable.table.play.ending import log_name
from cardtable.table.proof.recorder import Act, Recorder
from cardtable_workers.runtime.wiring import installed_games

NOT_MOVES = ("!new", "!join", "!addbot", "!start", "!proof", "!history", "!ask")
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
            stored.careers[chat, seat] = json.loads(
                reader.record(Slot("player", person, "career:pokermon")) or "{}"
            )
    stored.queued += [
        key for pattern in ("ct:inbox:*", "ct:out:*", "ct:parked") for key in redis.keys(pattern)
    ]
    return stored


def audit(evidence, stored):
    replays = {chat: [replay(*game) for game in games] for chat, games in stored.games.items()}
    checks = (answers(evidence), moves(evidence, stored), posts(evidence, stored))
    return [
        fault
        for check in (*checks, states(stored, replays), prizes(stored, replays), rest(evidence, stored))
        for fault in check
    ]


def first_arrivals(evidence):
    firsts = {}
    for post in evidence.posts:
        firsts.setdefault(post["id"], post)
    return list(firsts.values())


def replay(log, secret):
    """The recorder at the end of a log, the awards on the way, and the first line that came out otherwise."""
    header = json.loads(log[0])
    recorder = Recorder(installed_games()[header["game"]], seed_from(secret, header["luck"]), LogPosition())
    entrants = [Entrant(**seat) for seat in header["seats"]]
    step, written = recorder.begin(header["options"], entrants, header["sha256"], header["luck"])
    awards = list(step.awards)
    for number, text in enumerate(log):
        line = json.loads(text)
        try:
            if number:
                move = Move(**line["move"]) if "move" in line else None
                step, written = recorder.act(Act(line["do"], line.get("seat", 0), move, line.get("entry")))
                awards += step.awards
        except Exception:
            written = None
        if written != text:
            return recorder, awards, number + 1
    return recorder, awards, None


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
    accepted = {post["reply_to"] for post in evidence.posts if post["chat"] and not post["aside"]}
    for chat, acked in evidence.acked.items():
        typed = [evidence.sent[name] for name in acked if name in accepted]
        typed = [message for message in typed if not message["text"].startswith(NOT_MOVES)]
        lines = [json.loads(line) for log, _ in stored.games[chat] for line in log[1:]]
        logged = [line for line in lines if line["do"] == "move" and line["seat"] < 3]
        if len(typed) != len(logged) or not all(map(is_logged_as, typed, logged)):
            yield f"log differs: {chat} made {len(typed)} moves, and its logs hold {len(logged)}"


def is_logged_as(message, line):
    word, _, rest = message["text"][1:].partition(" ")
    same_sum = word not in ("bet", "raise") or line["move"].get("amount") == int(rest)
    return (
        message["user"].endswith(f"/{line['seat']}")
        and line["move"]["name"] in LOGGED_AS.get(word, {word})
        and same_sum
    )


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


def states(stored, replays):
    for chat, (table, saved) in stored.tables.items():
        for number, (recorder, _, differs) in enumerate(replays[chat], 1):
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
        won = [award.prize for _, awards, _ in replays[chat] for award in awards if (award.seat or 0) == seat]
        for counter in ("cc", "uc"):
            if career.get(counter, 0) != (due := sum(prize.get(counter, 0) for prize in won)):
                yield f"wrong prize: {chat}/{seat} has {career.get(counter, 0)} {counter}, not {due}"
    for chat, (table, _) in stored.tables.items():
        if stored.games_counted[chat] != 3 * (len(replays[chat]) - bool(table.match)):
            yield f"wrong prize: the games counted in {chat}"


def rest(evidence, stored):
    """Nothing waits, and the last word in each chat asks for the turn that its table is at."""
    yield from (f"stuck: {what}" for what in stored.queued)
    if stored.set_aside:
        yield f"stuck: {stored.set_aside} inputs were set aside"
    last = {post["chat"]: post for post in first_arrivals(evidence) if not post["aside"]}
    for chat, (table, _) in stored.tables.items():
        if table.match and (last[chat]["prompt"] or {}).get("turn") != table.turn:
            yield f"stuck: {chat} asks nobody for turn {table.turn}"
