"""The one exception that is meant for players to read."""


def translatable(text: str) -> str:
    """Mark text for the catalogue where the reader's language is not yet known."""
    return text


class Problem(ValueError):
    """Something the user can put right. The wording stays a template, so that a client can translate it."""

    cure = ""
    """A template for a sentence of advice, which follows the first and shares its values."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return f"{self.template} {self.cure}".rstrip().format(**self.values)
