"""Bring the Chinese catalogue up to date with the source, compile it, and list what is left to translate.

Then run `python -m scripts.page`, which gives the guest page its words.
"""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "client/mouserace_client/locales/zh_CN/LC_MESSAGES/mouserace.po"


def strings_in_page() -> set[str]:
    folder, options = ROOT / "client/mouserace_client/web", {"**.js": {"parse_template_string": True}}
    found = extract_from_dir(folder, [("**.js", "javascript")], options, {"_": None})
    return {text for _, _, text, *_ in found}


def strings_in_source() -> list[str | tuple[str, str]]:
    folders = (ROOT / folder for folder in ("client", "server", "shared"))
    keywords = {"_": None, "translatable": None, "ngettext": (1, 2)}
    python = [text for folder in folders for _, _, text, *_ in extract_from_dir(folder, keywords=keywords)]
    return list(dict.fromkeys([*python, *sorted(strings_in_page())]))


def read_catalogue() -> Catalog:
    with CATALOGUE.open("rb") as source:
        return pofile.read_po(source)


def main() -> None:
    catalogue, wanted = read_catalogue(), strings_in_source()
    for message in list(catalogue):
        if message.id and message.id not in wanted:
            catalogue.delete(message.id)
    for text in wanted:
        message = catalogue.get(text) or catalogue.add(text)
        if not (all(message.string) if message.pluralizable else message.string):
            print(text)
    source, compiled = BytesIO(), BytesIO()
    pofile.write_po(source, catalogue, width=0)
    mofile.write_mo(compiled, catalogue)
    CATALOGUE.write_bytes(source.getvalue())
    CATALOGUE.with_suffix(".mo").write_bytes(compiled.getvalue())


if __name__ == "__main__":
    main()
