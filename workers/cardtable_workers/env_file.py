"""Finds what would otherwise pass in silence: lines of `.env` that get misread, and misspelt names."""

import difflib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from cardtable_adapters.registry import adapter_names
from cardtable_adapters.settings import BadSetting, EnvSettings, given_settings

_OUR_NAME = re.compile(r"CARDTABLE_\w*", re.IGNORECASE | re.ASCII)
_CURLY_QUOTES = tuple("“”„‘’«»")
#: As in `= #cards`, `=#cards #poker` and `=irc:#cards, #poker`, but not `=5 #seconds`.
_CUT_AT_A_CHANNEL = re.compile(r"""(?![ \t]*["'])(?:|[^#\n]*,|(?:[^#\n]*[^#\s])?#.*)[ \t]+#[^\s#]""")


def check_env_file() -> None:
    """Raises `BadSetting`. Lines that are not ours are left alone, since other programs read the file too."""
    defined = set(os.environ)
    for binding in _bindings():
        text = binding.original.string
        ours = _OUR_NAME.search(text if binding.error else binding.key or "")
        if ours and (fault := _misreading(binding, ours[0], defined)):
            line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise BadSetting(f"{ours[0].upper()}, on line {line} of .env: {fault}")
        defined.add(binding.key or "")


def unknown_settings() -> list[str]:
    """A sentence for each. An adapter's own settings are judged only if it has been loaded."""
    known = {name.upper() for kind in _kinds_of(EnvSettings) for name in kind.model_fields}
    heads = (f"{name.upper()}_" for name in adapter_names())
    unjudged = tuple(head for head in heads if not any(name.startswith(head) for name in known))
    sentences = []
    for name in sorted(given_settings() - known):
        if not name.startswith(unjudged):
            near = difflib.get_close_matches(name, known, 1)
            advice = f"did you mean CARDTABLE_{near[0]}?" if near else "see .env.example"
            sentences.append(f"CARDTABLE_{name} is not a setting, and is ignored: {advice}")
    for key in (binding.key.upper() for binding in _bindings() if binding.key and binding.value):
        head, _, rest = key.partition("_")
        if head != "CARDTABLE" and rest in known and difflib.get_close_matches(head, ["CARDTABLE"]):
            sentences.append(f"{key} is not a setting, and is ignored: did you mean CARDTABLE_{rest}?")
        elif key in known and key not in given_settings():
            sentences.append(f"{key} is not a setting, and is ignored: did you mean CARDTABLE_{key}?")
    return sentences


def _bindings() -> list[Binding]:
    path = Path(".env")
    try:
        text = path.read_text("utf-8-sig") if path.is_file() else ""
    except OSError as error:
        raise BadSetting(f"Cannot read .env: {error.strerror}") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise BadSetting(".env is not UTF-8 text: save it as UTF-8")
    return list(parse_stream(io.StringIO(text)))


def _misreading(binding: Binding, name: str, defined: set[str]) -> str | None:
    if binding.error or binding.value is None:
        return "write it as NAME=value, and close any quotes"
    if binding.key != name:
        return "its name has a stray character, which may be invisible"
    if _OUR_NAME.search(re.sub(r"\$\{\w+", "", binding.value)) and "=" in binding.value:
        return "it runs into the next setting: give each a line of its own"
    if binding.value.startswith(_CURLY_QUOTES) and binding.value.endswith(_CURLY_QUOTES):
        return 'it is in curly quotes: use straight ones, "like these"'
    written = binding.original.string.partition("=")[2]
    if _CUT_AT_A_CHANNEL.match(written):
        return "a # after a space starts a comment: put the whole value in 'single quotes'"
    if written.lstrip().startswith("'") and re.search(r"\$\{.*\}", binding.value):
        return "${…} would be replaced even in single quotes: set this one in the environment"
    if not defined.issuperset(re.findall(r"\$\{([^}:]*)\}", binding.value)):
        return "${…} stands for a variable, and that one is not set"
    return None


def _kinds_of(kind: type[EnvSettings]) -> Iterator[type[EnvSettings]]:
    for child in kind.__subclasses__():
        yield child
        yield from _kinds_of(child)
