"""A game's scenes, offers and menus as JSON. Only the fields that are named here can reach a browser."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from cardtable.chat.direction import unmarked
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Card, Offer, Phrase, Pick, Picker, Playback, Scene, SceneSeat, phrase
from cardtable.table.model.state import Player

Json: TypeAlias = dict[str, Any]

#: The page puts an amount in its place.
_AMOUNT = "{amount}"


def money_pattern(words: Renderer) -> str:
    return unmarked(words.text(phrase("format.money", amount=_AMOUNT)))


def faces(cards: Sequence[Card]) -> list[str]:
    return [card.face for card in cards]


def scene_of(scene: Scene, words: Renderer, players: Sequence[Player]) -> Json:
    return {
        "heading": words.text(scene.title),
        "seats": [_seat(seat, words, players[seat.seat]) for seat in scene.seats],
        "cards": faces(scene.cards),
        "board_size": scene.board_size,
        "pots": list(scene.pots),
        "caption": "" if scene.pots else words.text(scene.caption),
    }


def scene_without_cards(heading: str, players: Sequence[Player], words: Renderer) -> Json:
    """For a lobby, and for a game that draws no table."""
    seats = [
        {"seat": seat, "name": words.names[seat], "bot": bool(player.level), "status": player.badge}
        for seat, player in enumerate(players)
        if not player.gone
    ]
    return {"heading": heading, "seats": seats, "cards": [], "board_size": 0, "pots": [], "caption": ""}


def offer_of(offer: Offer, words: Renderer) -> Json:
    shown: Json = {"label": words.text(offer.label), "command": "ask " * offer.opens_menu + offer.command}
    if offer.tone != "plain":
        shown["tone"] = offer.tone
    if offer.confirm and not offer.opens_menu:
        shown["confirm"] = True
    if offer.chosen:
        shown["chosen"] = True
    if amounts := offer.amounts:
        shown["amounts"] = {
            "command": amounts.command,
            "label": words.text(Phrase(amounts.label, {"total": _AMOUNT})),
            "least": amounts.least,
            "most": amounts.most,
            "step": amounts.step,
        }
    return shown


def picker_of(picker: Picker, words: Renderer) -> Json:
    conditions = [
        {
            "text": condition.text,
            "label": words.text(condition.label),
            "values": [_pick(value, words) for value in condition.values],
            "bounds": condition.bounds,
        }
        for condition in picker.conditions
    ]
    return {
        "command": picker.command,
        "title": words.lines(picker.title),
        "count": picker.count,
        "picks": [_pick(pick, words) for pick in picker.picks],
        "joint": picker.joint,
        "conditions": conditions,
        "most_rules": picker.most_rules if conditions else 0,
        "most_conditions": picker.most_conditions,
        "rule": picker.rule,
        "condition_joint": picker.condition_joint,
    }


def playback_of(playback: Playback, words: Renderer) -> Json:
    contenders = [
        {
            "seat": each.seat,
            "name": words.names[each.seat],
            "label": each.label,
            "value": each.value,
            "most": each.most,
        }
        for each in playback.contenders
    ]
    beats = [{"lines": words.lines(beat.words), "gauges": {**beat.gauges}} for beat in playback.beats]
    return {"contenders": contenders, "beats": beats}


def rows_of(scene: Scene, words: Renderer) -> list[Json]:
    return [
        {
            "label": words.text(row.label),
            "cards": faces(row.cards),
            "note": words.text(row.note),
            "spare": row.spare,
        }
        for row in scene.rows
    ]


def _seat(seat: SceneSeat, words: Renderer, player: Player) -> Json:
    shown: Json = {"seat": seat.seat, "name": words.names[seat.seat], "stack": seat.stack, "mood": seat.mood}
    status = seat.note if seat.status is None else seat.status
    if player.away and seat.mood != "winner":
        status = phrase("table.web.away")
    optional = {
        "cards": faces(seat.cards),
        "bet": seat.bet,
        "button": seat.button,
        "bot": bool(player.level),
        "status": status and words.text(status),
        "gauge": seat.gauge
        and {"label": seat.gauge.label, "value": seat.gauge.value, "most": seat.gauge.most},
    }
    shown.update({name: value for name, value in optional.items() if value})
    return shown


def _pick(pick: Pick, words: Renderer) -> Json:
    detail = words.text(pick.detail)
    return {"text": pick.text, "label": words.text(pick.label), "detail": detail, "score": pick.score}
