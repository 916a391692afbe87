"""The protocol's types for TypeScript's checker, so that it catches a field that the page has wrong."""

import json

from msgspec import inspect

from mouserace.protocol.commands import Command
from mouserace.protocol.events import Event, Permission, ServerListing

_SIMPLE = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "any",
}


def declarations(*more: type) -> str:
    structs: dict[str, str] = {}

    def spelt(kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType():
                structs.setdefault(kind.cls.__name__, "")
                structs[kind.cls.__name__] = body(kind)
                return kind.cls.__name__
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.UnionType():
                return " | ".join(map(spelt, kind.types))
            case inspect.ListType() | inspect.VarTupleType():
                return f"Array<{spelt(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(spelt, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<{spelt(kind.key_type)}, {spelt(kind.value_type)}>"
        return _SIMPLE[type(kind)]

    def body(struct: inspect.StructType) -> str:
        may_omit = struct.cls.__struct_config__.omit_defaults or issubclass(struct.cls, Command)
        fields = [
            f"{f.encode_name}{'?' * (may_omit and not f.required)}: {spelt(f.type)}" for f in struct.fields
        ]
        if struct.array_like:
            return f"[{', '.join(fields)}]"
        return f"{{ {'; '.join([f'type: {json.dumps(struct.tag)}'] * bool(struct.tag) + fields)} }}"

    unions = {
        family.__name__: " | ".join(map(spelt, inspect.multi_type_info(family.__subclasses__())))
        for family in (Command, Event)
    }
    unions["Permission"] = spelt(inspect.type_info(Permission))
    for kind in inspect.multi_type_info([ServerListing, *more]):
        spelt(kind)
    lines = [f"  type {name} = {text};\n" for name, text in sorted((structs | unions).items())]
    return "".join(["declare namespace Wire {\n", *lines, "}\n"])
