"""Everything that a game is written with."""

from cardtable.plugin.amounts import read_amount
from cardtable.plugin.careers import Admission, Careers, Entry, NewerFormat, Record, Reply
from cardtable.plugin.chance import Chance, Sampler, Stream
from cardtable.plugin.events import Award, Event, Standing, Step, Tally, flavour, private, public
from cardtable.plugin.game import Entrant, Export, Game, Hint, Level, Seats
from cardtable.plugin.moves import Command, Move, Offer, Players, Prompt, Refusal
from cardtable.plugin.options import Choice, Option, Options, Switch, Value, Whole
from cardtable.plugin.page import AmountRange, Beat, Condition, Contender, Pick, Picker, Playback
from cardtable.plugin.phrases import FACE_DOWN, Card, Fact, Money, Phrase, Quote, Seat, phrase
from cardtable.plugin.scene import Gauge, Mood, Scene, SceneRow, SceneSeat

__all__ = [
    "FACE_DOWN", "Admission", "AmountRange", "Award", "Beat", "Card", "Careers", "Chance", "Choice",
    "Command", "Condition", "Contender", "Entrant", "Entry", "Event", "Export", "Fact", "Game", "Gauge",
    "Hint", "Level", "Money", "Mood", "Move", "NewerFormat", "Offer", "Option", "Options", "Phrase", "Pick",
    "Picker", "Playback", "Players", "Prompt", "Quote", "Record", "Refusal", "Reply", "Sampler", "Scene",
    "SceneRow", "SceneSeat", "Seat", "Seats", "Standing", "Step", "Stream", "Switch", "Tally", "Value",
    "Whole", "flavour", "phrase", "private", "public", "read_amount",
]  # fmt: skip
