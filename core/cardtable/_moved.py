"""Keeps the import paths of earlier releases working, with a `DeprecationWarning`."""

import sys
import warnings
from collections.abc import Sequence
from functools import reduce
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

#: Each old module, and the one that has its contents now.
MODULES = {
    "cardtable.chat.voice": "cardtable.chat.renderer",
    "cardtable.games.pokermon.poker.cards": "cardtable.games.poker.cards",
    "cardtable.games.pokermon.poker.evaluator": "cardtable.games.poker.evaluator",
    "cardtable.games.pokermon.words.hand_names": "cardtable.games.poker.hand_names",
    "cardtable.store.archive": "cardtable.store.reader",
    "cardtable.store.door": "cardtable.store.access",
    "cardtable.store.inspection": "cardtable.store.admin.inspection",
    "cardtable.store.intervention": "cardtable.store.admin.intervention",
    "cardtable.store.server": "cardtable.store.admin.server",
    "cardtable.store.vitals": "cardtable.store.admin.vitals",
    "cardtable.table.addresses": "cardtable.table.model.chat",
    "cardtable.table.clocks": "cardtable.table.handlers.timeouts",
    "cardtable.table.commands": "cardtable.table.handlers.router",
    "cardtable.table.ending": "cardtable.table.play.ending",
    "cardtable.table.flow": "cardtable.table.play.steps",
    "cardtable.table.forgetting": "cardtable.table.handlers.erase",
    "cardtable.table.hosting": "cardtable.table.handlers.admin",
    "cardtable.table.house": "cardtable.table.model.config",
    "cardtable.table.inputs": "cardtable.table.model.inputs",
    "cardtable.table.ledger": "cardtable.table.model.transaction",
    "cardtable.table.links": "cardtable.table.handlers.links",
    "cardtable.table.lobby": "cardtable.table.handlers.lobby",
    "cardtable.table.looking": "cardtable.table.handlers.info",
    "cardtable.table.moves": "cardtable.table.handlers.moves",
    "cardtable.table.names": "cardtable.table.parsing.names",
    "cardtable.table.notices": "cardtable.table.handlers.notices",
    "cardtable.table.opening": "cardtable.table.handlers.new_game",
    "cardtable.table.options": "cardtable.table.parsing.options",
    "cardtable.table.players": "cardtable.table.records.players",
    "cardtable.table.posting": "cardtable.table.output.posts",
    "cardtable.table.private": "cardtable.table.handlers.direct",
    "cardtable.table.prompts": "cardtable.table.output.prompts",
    "cardtable.table.referee": "cardtable.table.proof.recorder",
    "cardtable.table.serving": "cardtable.table.processor",
    "cardtable.table.sitting": "cardtable.table.context",
    "cardtable.table.speech": "cardtable.table.model.draft",
    "cardtable.table.state": "cardtable.table.model.state",
    "cardtable.table.statistics": "cardtable.table.records.statistics",
    "cardtable.table.timing": "cardtable.table.play.timing",
    "cardtable.table.verifying": "cardtable.table.proof.verify",
    "cardtable.table.vetting": "cardtable.table.plugin_check",
    "cardtable.table.vocabulary": "cardtable.table.parsing.vocabulary",
    "cardtable_adapters.irc.doors": "cardtable_adapters.irc.channels",
    "cardtable_adapters.irc.hearing": "cardtable_adapters.irc.inbound",
    "cardtable_adapters.irc.pacing": "cardtable_adapters.rate_limit",
    "cardtable_adapters.irc.speaking": "cardtable_adapters.irc.outbound",
    "cardtable_adapters.matrix.allowance": "cardtable_adapters.matrix.outbound.rate_limit",
    "cardtable_adapters.matrix.asides": "cardtable_adapters.matrix.outbound.replies",
    "cardtable_adapters.matrix.attachments": "cardtable_adapters.matrix.outbound.attachments",
    "cardtable_adapters.matrix.backlog": "cardtable_adapters.matrix.inbound.backlog",
    "cardtable_adapters.matrix.cross_signing": "cardtable_adapters.matrix.account.cross_signing",
    "cardtable_adapters.matrix.device": "cardtable_adapters.matrix.connection",
    "cardtable_adapters.matrix.devices": "cardtable_adapters.matrix.account.devices",
    "cardtable_adapters.matrix.door": "cardtable_adapters.matrix.inbound.invites",
    "cardtable_adapters.matrix.formatting": "cardtable_adapters.matrix.outbound.formatting",
    "cardtable_adapters.matrix.hearing": "cardtable_adapters.matrix.inbound.messages",
    "cardtable_adapters.matrix.keys": "cardtable_adapters.matrix.account.keys",
    "cardtable_adapters.matrix.login": "cardtable_adapters.matrix.account.login",
    "cardtable_adapters.matrix.membership": "cardtable_adapters.matrix.inbound.membership",
    "cardtable_adapters.matrix.private": "cardtable_adapters.matrix.private_rooms",
    "cardtable_adapters.matrix.reading": "cardtable_adapters.matrix.inbound.parsing",
    "cardtable_adapters.matrix.receiver": "cardtable_adapters.matrix.inbound.sync",
    "cardtable_adapters.matrix.sender": "cardtable_adapters.matrix.outbound.sender",
    "cardtable_adapters.matrix.session": "cardtable_adapters.matrix.account.session",
    "cardtable_adapters.matrix.timeline": "cardtable_adapters.matrix.inbound.timeline",
    "cardtable_adapters.telegram.admins": "cardtable_adapters.telegram.inbound.admins",
    "cardtable_adapters.telegram.anonymous": "cardtable_adapters.telegram.inbound.anonymous",
    "cardtable_adapters.telegram.commands": "cardtable_adapters.telegram.inbound.commands",
    "cardtable_adapters.telegram.markup": "cardtable_adapters.telegram.outbound.markup",
    "cardtable_adapters.telegram.mentions": "cardtable_adapters.telegram.inbound.mentions",
    "cardtable_adapters.telegram.menu": "cardtable_adapters.telegram.command_menu",
    "cardtable_adapters.telegram.pace": "cardtable_adapters.telegram.rate_limit",
    "cardtable_adapters.telegram.parts": "cardtable_adapters.telegram.outbound.parts",
    "cardtable_adapters.telegram.polling": "cardtable_adapters.telegram.inbound.polling",
    "cardtable_adapters.telegram.popups": "cardtable_adapters.telegram.outbound.popups",
    "cardtable_adapters.telegram.receiving": "cardtable_adapters.telegram.inbound.receiving",
    "cardtable_adapters.telegram.sending": "cardtable_adapters.telegram.outbound.sending",
    "cardtable_workers.bench.crowd": "cardtable_workers.bench.players",
    "cardtable_workers.bench.ground": "cardtable_workers.bench.dataset",
    "cardtable_workers.cli.forget": "cardtable_workers.cli.admin.forget",
    "cardtable_workers.cli.private_redis": "cardtable_workers.runtime.private_redis",
    "cardtable_workers.cli.processes": "cardtable_workers.runtime.processes",
    "cardtable_workers.cli.set_aside": "cardtable_workers.cli.admin.set_aside",
    "cardtable_workers.cli.status": "cardtable_workers.cli.admin.status",
    "cardtable_workers.cli.supervisor": "cardtable_workers.runtime.supervisor",
    "cardtable_workers.cli.table_report": "cardtable_workers.cli.admin.table_report",
    "cardtable_workers.cli.tables": "cardtable_workers.cli.admin.tables",
    "cardtable_workers.cli.visit": "cardtable_workers.cli.admin.installation",
    "cardtable_workers.cli.wiring": "cardtable_workers.runtime.wiring",
    "cardtable_workers.shift": "cardtable_workers.table_runner",
}

#: By old module, each name that is not found there as it was: its new name, or `module:name`.
NAMES = {
    "cardtable.chat.catalogue": {
        "BREAK": "cardtable.chat.templates:BREAK",
        "Slot": "cardtable.chat.templates:Slot",
        "Literal": "cardtable.chat.templates:Literal",
        "Piece": "cardtable.chat.templates:Piece",
        "Template": "cardtable.chat.templates:Template",
    },
    "cardtable.chat.voice": {"Voice": "Renderer"},
    "cardtable.games.pokermon.options": {
        "first_blinds": "cardtable.games.poker.blinds:first_blinds",
        "check_options": "cardtable.games.poker.blinds:check_blinds",
    },
    "cardtable.games.pokermon.poker.showdown": {
        "Payout": "cardtable.games.poker.showdown:Payout",
        "pay": "cardtable.games.poker.showdown:pay",
        "pay_pots": "cardtable.games.poker.showdown:pay_pots",
        "winnings": "cardtable.games.poker.showdown:winnings",
    },
    "cardtable.games.pokermon.words.results": {"pots_won": "cardtable.games.poker.results:pots_won"},
    "cardtable.store.archive": {"RedisArchive": "RedisReader"},
    "cardtable.store.claims": {"wait_for_bell": "wait_for_work"},
    "cardtable.store.door": {"Door": "AccessPolicy"},
    "cardtable.store.formats": {"Parcel": "StoredPost"},
    "cardtable.table.house": {"House": "TableConfig"},
    "cardtable.table.ledger": {
        "Ledger": "Transaction",
        "Archive": "StoreReader",
        "Attendance": "DeliveryStatus",
    },
    "cardtable.table.lobby": {
        "unseat": "cardtable.table.play.seating:unseat",
        "seat_sender": "cardtable.table.play.seating:seat_sender",
        "seat_computers": "cardtable.table.play.seating:seat_computers",
    },
    "cardtable.table.moves": {"show_menu": "menu_of"},
    "cardtable.table.names": {"Roll": "PlayerFinder"},
    "cardtable.table.private": {
        "Glance": "cardtable.table.handlers.meaning.routing:Summary",
        "destination": "cardtable.table.handlers.meaning.routing:destination",
        "pick_table": "cardtable.table.handlers.meaning.routing:pick_table",
    },
    "cardtable.table.prompts": {
        "standing_closing": "standing_footer",
        "people_asked": "cardtable.table.context:RunningGame.people_asked",
        "seated": "cardtable.table.output.lobby:seated",
    },
    "cardtable.table.referee": {"Referee": "Recorder"},
    "cardtable.table.serving": {"ArchiveDown": "StoreDown"},
    "cardtable.table.sitting": {"Sitting": "Context", "WORDING": "cardtable.table.model.config:WORDING"},
    "cardtable.table.speech": {"Speech": "Draft", "Closing": "Footer"},
    "cardtable.table.state": {"Trail": "LogPosition"},
    "cardtable.table.statistics": {
        "FIRST_RATING": "cardtable.table.records.scoreboards:FIRST_RATING",
        "show_stats": "cardtable.table.handlers.seasons:show_stats",
        "show_top": "cardtable.table.handlers.seasons:show_top",
    },
    "cardtable.table.timing": {
        "LONGEST_PAUSE": "cardtable.table.model.lengths:LONGEST_PAUSE",
        "MISSES_ALLOWED": "cardtable.table.model.lengths:MISSES_ALLOWED",
        "lobby_life": "cardtable.table.model.lengths:lobby_life",
        "longest_undelivered": "cardtable.table.model.lengths:longest_undelivered",
        "turn_length": "cardtable.table.model.lengths:turn_length",
        "prompt_length": "cardtable.table.model.lengths:prompt_length",
        "marks": "cardtable.table.model.lengths:marks",
        "in_words": "cardtable.table.model.lengths:in_words",
    },
    "cardtable_adapters.irc.doors": {"Doors": "Channels"},
    "cardtable_adapters.irc.hearing": {"Hearing": "Inbound"},
    "cardtable_adapters.irc.pacing": {"Pacer": "RateLimit"},
    "cardtable_adapters.irc.speaking": {"Speaking": "Outbound"},
    "cardtable_adapters.matrix.allowance": {"Allowance": "EventBudget"},
    "cardtable_adapters.matrix.device": {"Device": "Connection"},
    "cardtable_adapters.matrix.door": {"Door": "Invites"},
    "cardtable_adapters.matrix.hearing": {"Hearing": "MessageHandler"},
    "cardtable_adapters.matrix.homeserver": {"Trouble": "RequestFailed"},
    "cardtable_adapters.pictures.spelling": {"WORDING": "cardtable_adapters.pictures.wording:WORDING"},
    "cardtable_adapters.telegram.pace": {"Pace": "FloodLimits"},
    "cardtable_workers.bench.crowd": {"Crowd": "Players"},
    "cardtable_workers.bench.ground": {"Ground": "Dataset"},
    "cardtable_workers.bench.throughput": {"Lap": "Timing", "Race": "Comparison"},
    "cardtable_workers.cli.visit": {"Visit": "Installation", "visit": "attach", "visit_with": "attach_with"},
    "cardtable_workers.cli.wiring": {"house_of": "table_config"},
    "cardtable_workers.jobs": {"current_shift": "current_runner"},
    "cardtable_workers.shift": {"Shift": "TableRunner"},
}


class _WithOldNames(ModuleType):
    """A module that also answers to names which it has lost."""

    _old_names: dict[str, str]

    def __getattr__(self, name: str) -> Any:
        if name not in self._old_names:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        _warn(name, self._old_names[name])
        return getattr(*self._new_home(name))

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._old_names and name not in vars(self):
            setattr(*self._new_home(name), value)
        else:
            super().__setattr__(name, value)

    def _new_home(self, name: str) -> tuple[object, str]:
        home, _, path = self._old_names[name].rpartition(":")
        *owners, name = path.split(".")
        return reduce(getattr, owners, import_module(home) if home else self), name


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, self)
        if name in NAMES and (spec := PathFinder.find_spec(name, path)):
            # It has stayed, and is loaded as usual.
            spec.loader.create_module = lambda _: _with_names_of(name, ModuleType(name))  # type: ignore[method-assign, union-attr]
            return spec
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        _warn(old, MODULES[old])
        sys.modules[old] = _with_names_of(old, import_module(MODULES[old]))


def _with_names_of(old: str, module: ModuleType) -> ModuleType:
    if old in NAMES:
        vars(module).setdefault("_old_names", {}).update(NAMES[old])
        module.__class__ = _WithOldNames
    return module


def _warn(old: str, new: str) -> None:
    # Level 3 is the importing line, since `warnings` passes over the import system's own frames.
    warnings.warn(f"{old} is now {new}", DeprecationWarning, stacklevel=3)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
