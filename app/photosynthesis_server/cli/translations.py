"""The command for whoever corrects or adds a language."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from babel.messages import Catalog
from babel.messages.pofile import write_po

from ..platform import SetupError
from ..platform.config import catalogues
from ..platform.config.catalogues import ENGLISH, by_key, fault_of, forms_of, read_catalogue
from ..platform.config.paths import MESSAGES


def translations(
    language: Annotated[str | None, typer.Argument(help="Such as fr. Default: all.")] = None,
    update: Annotated[
        bool, typer.Option("--update", help="First put today's English into the file, or start it.")
    ] = False,
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False)] = MESSAGES,
) -> None:
    """List the phrases that are missing or out of date, and so are shown in English."""
    if not (folder / ENGLISH).is_file():
        raise SetupError(f"{folder} has no {ENGLISH}.")
    english, paths = read_catalogue(folder / ENGLISH), catalogues.translations_in(folder)
    if language:
        code = catalogues.code_of(language)
        if code not in paths and not update:
            raise SetupError(f"There is no catalogue for {code}. Start one with --update.")
        paths = {code: paths.get(code, folder / f"{code.replace('-', '_')}.po")}
    if update:
        for path in paths.values():
            _update(path, english)
    if sum(_report(path, english) for path in paths.values()):
        raise typer.Exit(1)


def _report(path: Path, english: Catalog) -> int:
    messages, originals = by_key(read_catalogue(path)), by_key(english)
    faults = {key: fault_of(messages.get(key), original) for key, original in originals.items()}
    to_do = {key: fault for key, fault in faults.items() if fault}
    for key, fault in to_do.items():
        typer.echo(f"{path.name}: {key}: {fault}: {forms_of(originals[key].id)[-1]}")
    typer.echo(f"{path}: {len(originals) - len(to_do)} of {len(originals)} phrases are in use.")
    return len(to_do)


def _update(path: Path, english: Catalog) -> None:
    """A translation of an earlier English stays under its key, marked for another look."""
    catalogue = read_catalogue(path) if path.exists() else _started(path)
    earlier = by_key(catalogue)
    for key, message in earlier.items():
        catalogue.delete(message.id, key)
    for key, original in by_key(english).items():
        old = earlier.get(key)
        texts = forms_of(old and old.string)
        forms = (*texts, *texts[-1:] * catalogue.num_plurals)[: catalogue.num_plurals]
        new = catalogue.add(
            original.id,
            forms if original.pluralizable else texts[-1],
            auto_comments=original.auto_comments,
            # Babel takes the earlier English, which other tools note after `#|`, for a comment.
            user_comments=[line for line in old.user_comments if line[:1] != "|"] if old else (),
            context=key,
        )
        new.flags = {"python-brace-format"} & new.flags
        if old and any(texts) and (old.fuzzy or old.id != original.id):
            new.flags.add("fuzzy")
    with path.open("wb") as file:
        write_po(file, catalogue, width=0)


def _started(path: Path) -> Catalog:
    locale = catalogues.locale_of(path.stem)
    return Catalog(
        locale,
        header_comment=f"# {locale.english_name}. See docs/languages.md.",
        project="Photosynthesis",
        version="Online",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=str(locale.english_name),
        revision_date=datetime.now(UTC),
        fuzzy=False,
    )
