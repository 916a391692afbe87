"""docs/protocol.md leaves nothing out."""

import re
from pathlib import Path

import msgspec
import pytest

from mouserace.protocol.commands import Command
from mouserace.protocol.events import Event, ServerListing
from mouserace.protocol.message import DEFAULT_PORT, SERVICE_TYPE, VERSION, Message
from mouserace.rules.refusals import Reason

PAGE = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")


def parts_of(kind):
    """A type, as msgspec inspects it, and every type inside it."""
    yield kind
    inner = [field.type for field in getattr(kind, "fields", ())]
    inner += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    inner += [kind.item_type] if hasattr(kind, "item_type") else []
    for each in inner:
        yield from parts_of(each)


PARTS = [
    part
    for kind in msgspec.inspect.multi_type_info(
        [*Command.__subclasses__(), *Event.__subclasses__(), ServerListing]
    )
    for part in parts_of(kind)
]
STRUCTS = sorted({part.cls for part in PARTS if hasattr(part, "fields")}, key=lambda struct: struct.__name__)


def passage_on(name, *, within=PAGE):
    """The section with that heading, or else the row of a table that starts with it."""
    found = re.search(rf"^### `{name}`\n(?:(?!#).*\n)*", within, re.MULTILINE)
    found = found or re.search(rf"^\| `{name}` \|.*", within, re.MULTILINE)
    assert found, f"{name} is not described"
    return found[0]


def chapter(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


@pytest.mark.parametrize("struct", STRUCTS, ids=lambda struct: struct.__name__)
def test_every_message_and_record_is_described_with_all_its_fields(struct):
    if issubclass(struct, Message):
        within = chapter("Commands" if issubclass(struct, Command) else "Events")
        if f"### `{struct.type_name()}`" not in within:  # a field of the same name must not pass for its row
            within = re.sub(r"^### `.*\n(?:(?!#).*\n)*", "", within, flags=re.MULTILINE)
        passage = passage_on(struct.type_name(), within=within).replace(f"`{struct.type_name()}`", "", 1)
    else:
        passage = passage_on(struct.__name__)
    assert [field for field in struct.__struct_fields__ if f"`{field}`" not in passage] == []


def test_every_choice_is_named():
    choices = {value for part in PARTS for value in getattr(part, "values", ()) if isinstance(value, str)}
    assert "wilson" in choices
    assert [choice for choice in choices if not re.search(f'`"?{choice}"?`', PAGE)] == []


def test_refusals_are_exactly_those_of_the_table():
    first_cells = re.findall(r"^\| (`.*?) \|", chapter("Refusals"), re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(first_cells))) == set(Reason)


def test_version_port_and_service_are_current():
    for fact in (f"This is version {VERSION}.", f":{DEFAULT_PORT}/rooms/", f"`{SERVICE_TYPE}`"):
        assert fact in PAGE
