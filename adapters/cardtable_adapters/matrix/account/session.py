"""What the bot keeps in the data folder: its login, its device's keys and its cross-signing keys."""

import os
import secrets
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from cardtable_adapters.adapter import Fatal


def new_device_id() -> str:
    return "CARDS" + secrets.token_hex(4).upper()


class Session(BaseModel):
    """`revision` counts changes to the device's keys, so that a restored copy can be seen to be old."""

    format: Literal[1] = 1
    user_id: str = ""
    device_id: str = Field(default_factory=new_device_id)
    token: str = Field("", repr=False)
    settings_hash: str = Field("", repr=False)
    revision: int = 0
    pickle_key: str = Field(default_factory=secrets.token_hex, repr=False)
    master_seed: str = Field(default_factory=secrets.token_hex, repr=False)
    self_signing_seed: str = Field(default_factory=secrets.token_hex, repr=False)


class SessionFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path / "session.json"
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.chmod(0o700)
            known = self._file.exists()
            self.session = Session.model_validate_json(self._file.read_bytes()) if known else Session()
        except OSError as error:
            raise Fatal(
                f"Cannot keep the Matrix keys in {path} ({error.strerror}): check CARDTABLE_DATA_DIR"
            ) from None
        except ValidationError:
            raise Fatal(
                f"{self._file} is damaged or from a newer release: restore it, or delete it to start afresh"
            ) from None

    @property
    def key_store(self) -> Path:
        return self.path / f"{quote(self.session.device_id, safe='')}.db"

    def save(self) -> None:
        draft = self._file.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(self.session.model_dump_json(indent=1))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._file)

    def change_device(self) -> None:
        """The next login makes a new device, under the same cross-signing keys."""
        old_keys = self.key_store
        self.session.device_id = new_device_id()
        self.session.token = ""
        self.save()
        old_keys.unlink(missing_ok=True)
