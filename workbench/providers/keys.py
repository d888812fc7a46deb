"""API keys: where they are kept, and which address may get which."""

import contextlib
import os
import time
import uuid
from collections.abc import Iterator

from workbench.providers.catalog.addresses import is_loopback
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.presets import presets
from workbench.system import preferences
from workbench.system.errors import UserError
from workbench.system.text import redaction
from workbench.system.text.phrases import moment, unused_name

_SERVICE = "Tonebench"


class ConsentNeeded(UserError):
    """An environment variable would go to an address that the user has not agreed to."""

    def __init__(self, variable: str, address: str) -> None:
        super().__init__(
            f"This experiment would send the environment variable {variable} to {address}; "
            f"if you trust that address, agree in the window or give --allow-address {address}"
        )
        self.variable, self.address = variable, address


class Keys:
    """The keychain can block while it asks for a password, so use this off the window's thread."""

    def __init__(self) -> None:
        self._memory: dict[tuple[str, str], str] = {}
        self._on_trial: dict[tuple[str, str | None], str] = {}
        self.allowed_addresses: set[str] = set()

    def keychain(self) -> str:
        """The name of the system's, or nothing where there is none."""
        import keyring
        from keyring.backends import fail, null

        found = keyring.get_keyring()
        return "" if isinstance(found, fail.Keyring | null.Keyring) else str(found.name)

    def names(self, address: str) -> list[str]:
        in_memory = [name for place, name in self._memory if place == address]
        return list(dict.fromkeys(preferences.load().key_names.get(address, []) + in_memory))

    def add(self, address: str, key: str) -> str:
        """Gives the key's name, which holds no part of it. If the keychain refuses, it lasts until the program ends."""
        import keyring

        key, names = checked(key), self.names(address)
        same = (name for name in names if self._stored(address, name) == key)
        name = next(same, unused_name(f"Key added on {moment(time.time())}", names))
        self._memory[address, name] = key
        with contextlib.suppress(Exception):  # each system's keychain raises its own kinds
            if self.keychain():
                keyring.set_password(_SERVICE, f"{address} {name}", key)
                with preferences.editing() as saved:
                    saved.key_names[address] = list(dict.fromkeys([*saved.key_names.get(address, []), name]))
        return name

    @contextlib.contextmanager
    def on_trial(self, address: str, key: str) -> Iterator[str]:
        """Gives a name for a key that is being tested. Only a model with that name uses it, and only meanwhile."""
        name = f"On trial {uuid.uuid4()}"
        self._on_trial[address, name] = checked(key)
        try:
            yield name
        finally:
            del self._on_trial[address, name]

    @property
    def has_unkept(self) -> bool:
        """Whether some key will be gone when the program ends."""
        return any(not self.is_kept(address, name) for address, name in self._memory)

    def is_kept(self, address: str, name: str) -> bool:
        """Whether the keychain has it."""
        return name in preferences.load().key_names.get(address, [])

    def forget(self, address: str, name: str) -> None:
        import keyring

        self._memory.pop((address, name), None)
        with contextlib.suppress(Exception):
            keyring.delete_password(_SERVICE, f"{address} {name}")
        with preferences.editing() as saved:
            saved.key_names[address] = [kept for kept in saved.key_names.get(address, []) if kept != name]

    def approve(self, consent: ConsentNeeded) -> None:
        with preferences.editing() as saved:
            saved.approved.append((consent.variable, consent.address))

    def check_consent(self, model: Model) -> None:
        variable, address = model.key_env, model.address
        if not variable or model.builtin or is_loopback(address) or address in self.allowed_addresses:
            return
        own = any(preset.key_env == variable and preset.owns(address) for preset in presets().values())
        if not own and (variable, address) not in preferences.load().approved:
            raise ConsentNeeded(variable, address)

    def key_for(self, model: Model) -> str:
        """Empty for a server that needs none."""
        self.check_consent(model)
        if model.key_env:
            if key := os.environ.get(model.key_env, "").strip():
                return checked(key)
            raise UserError(f"The environment variable {model.key_env} holds no key. Set it, then start again.")
        if on_trial := self._on_trial.get((model.address, model.key_name)):
            return on_trial
        preset = model.preset
        usual = preset.key_env if preset.owns(model.address) else ""
        names = self.names(model.address)
        name = model.key_name if model.key_name in names else next(reversed(names), None)
        if key := (name and self._stored(model.address, name)) or (usual and os.environ.get(usual, "").strip()):
            return checked(key)
        if usual:
            raise UserError(f"There is no key for {preset.name}. Paste one under Models, or set {usual}.")
        return ""

    def _stored(self, address: str, name: str) -> str | None:
        if key := self._memory.get((address, name)):
            return key
        import keyring

        try:
            return keyring.get_password(_SERVICE, f"{address} {name}")
        except Exception:  # locked, or gone since the key was saved
            return None


def checked(key: str) -> str:
    """A pasted key without its wrapping. From here on it is hidden wherever it turns up."""
    key = key.strip().strip("\"'\u200b\ufeff").removeprefix("Bearer ").strip()
    redaction.register(key)
    if not key.isascii() or not key.isprintable() or not key or " " in key:
        raise UserError("That key has spaces or special characters in it. Copy it again from your provider.")
    return key
