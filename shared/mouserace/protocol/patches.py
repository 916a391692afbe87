"""What changed in a room's State, as a JSON merge patch: maps merge key by key, and all else is replaced."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from mouserace.protocol.events import Changed, State
from mouserace.protocol.wire import from_plain, to_plain


def changes(old: State, new: State) -> Changed:
    return Changed(_difference(old, new))


def patched(state: State, changed: Changed) -> State:
    """Raises ValueError if the outcome is no State."""
    return from_plain(_merged(state, changed.state), State)


def _difference(old: object, new: object) -> Any:
    before, after = _as_map(old), _as_map(new)
    if before is None or after is None:
        return to_plain(new)
    removed = dict.fromkeys(before.keys() - after.keys())
    return removed | {
        key: _difference(before.get(key), value) for key, value in after.items() if value != before.get(key)
    }


def _merged(old: object, patch: object) -> object:
    before = _as_map(old)
    if before is None or not isinstance(patch, dict):
        return patch
    merged = before | {key: _merged(before.get(key), value) for key, value in patch.items()}
    if isinstance(old, dict):
        return {key: value for key, value in merged.items() if value is not None}
    return merged  # a record keeps a field that is None


def _as_map(value: object) -> dict[str, Any] | None:
    if isinstance(value, msgspec.Struct):
        return asdict(value)
    return {str(key): item for key, item in value.items()} if isinstance(value, dict) else None
