"""The one order for names. It is worked out here because no two databases agree on it."""

import unicodedata

# Letters that Unicode does not take apart into a plain letter and a mark, and curly apostrophes.
PLAIN = str.maketrans(
    dict(zip("øłđðħŧ\u0131’\u2018", "olddhti''", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that ignores case, and heeds accents only between names otherwise the same."""
    marked = unicodedata.normalize("NFKD", name).casefold()
    letters = "".join(each for each in marked if not unicodedata.combining(each))
    return letters.translate(PLAIN), marked
