"""The gettext files in `static/messages/`: `english.pot`, and a `.po` for each other language."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from ..errors import SetupError

ENGLISH = "english.pot"
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_LINE = re.compile(r'|#.*|(?:(msg\w+)(?:\[\d+\])? +)?".*"')

# A text, or one for each plural category, such as "one" and "other", and perhaps for "0".
Phrase = str | dict[str, str]


@cache
def read_languages(folder: Path) -> Mapping[str, Mapping[str, Phrase]]:
    """By code, such as `pt-BR`, and key. English stands in for whatever cannot be used."""
    originals = by_key(read_catalogue(folder / ENGLISH))
    english = {key: _phrase(each.id, {"one": 0, "other": 1}) for key, each in originals.items()}
    languages = {"en": english}
    for code, path in translations_in(folder).items():
        catalogue = read_catalogue(path)
        forms = _plural_forms(catalogue, path)
        languages[code] = english | {
            key: _phrase(message.string, forms)
            for key, message in by_key(catalogue).items()
            if key in originals and not fault_of(message, originals[key])
        }
    return languages


def translations_in(folder: Path) -> dict[str, Path]:
    paths = (path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".po")
    return {code_of(path.stem): path for path in paths if not path.name.startswith(".")}


def code_of(name: str) -> str:
    return str(locale_of(name)).replace("_", "-")


def locale_of(code: str) -> Locale:
    try:
        return Locale.parse(code.strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise SetupError(
            f'"{code}" is not the code of a language. A catalogue is named like it.po or pt_BR.po.'
        ) from None


def read_catalogue(path: Path) -> Catalog:
    locale = None if path.name == ENGLISH else locale_of(path.stem)
    try:
        with path.open(encoding="utf-8-sig") as lines:
            return read_po(_checked(lines, path), locale, abort_invalid=True)
    except PoFileError as error:
        raise SetupError(f"{path} cannot be read at line {error.lineno + 1}.") from None
    except UnicodeError:
        raise SetupError(f"{path} is not in UTF-8. Save it as that.") from None
    except ValueError as error:
        raise SetupError(f"{path} cannot be read: {error}.") from None


def _checked(lines: Iterable[str], path: Path) -> Iterator[str]:
    """Babel takes a lost quotation mark or `msgid` without a word, and garbles the phrase."""
    earlier = None
    for number, line in enumerate(lines, 1):
        found = _LINE.fullmatch(line.strip())
        if not found or (earlier == "msgctxt" and found[1] not in (None, "msgid")):
            raise SetupError(f"{path} cannot be read at line {number}: {line.strip()[:60]}")
        earlier = found[1] or earlier
        yield line


def by_key(catalogue: Catalog) -> dict[str, Message]:
    return {message.context: message for message in catalogue if message.context}


def fault_of(message: Message | None, original: Message) -> str | None:
    """Why this translation is not used."""
    if not message or not all(texts := forms_of(message.string)):
        return "missing"
    if message.fuzzy or message.id != original.id:
        return "out of date"
    wanted = {*PLACEHOLDER.findall(forms_of(original.id)[-1])}
    # "One game" needs no figure.
    needed = wanted - {"count"} if original.pluralizable else wanted
    if all(needed <= {*PLACEHOLDER.findall(text)} <= wanted for text in texts):
        return None
    return f"must have {' '.join(f'{{{name}}}' for name in sorted(wanted)) or 'no braces'}"


def forms_of(text: object) -> list[str]:
    return [*text] if isinstance(text, tuple | list) else [str(text or "")]


def _phrase(text: object, forms: Mapping[str, int]) -> Phrase:
    texts = forms_of(text)
    return text if isinstance(text, str) else {name: texts[index] for name, index in forms.items()}


def _plural_forms(catalogue: Catalog, path: Path) -> dict[str, int]:
    """Gettext numbers a language's plural forms, while browsers name them."""
    category_of, forms = locale_of(path.stem).plural_form, dict[str, int]()
    try:
        index_of = [*map(c2py(catalogue.plural_expr), range(200))]
    except (ValueError, ZeroDivisionError) as error:
        raise SetupError(f"The Plural-Forms of {path} cannot be read: {error}.") from None
    last = catalogue.num_plurals - 1
    for count in (*range(1, 200), 0):
        forms.setdefault(category_of(count), min(index_of[count], last))
    # Unicode has 0 as a singular in Portuguese, and its speakers do not.
    zero = min(index_of[0], last)
    return {"other": last} | forms | ({} if zero == forms[category_of(0)] else {"0": zero})
