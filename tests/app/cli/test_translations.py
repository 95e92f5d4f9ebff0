"""What a friend does to correct or add a language, and what the site then says."""

import shutil

import pytest
from typer.testing import CliRunner

from photosynthesis_server.cli import app
from photosynthesis_server.platform import SetupError
from photosynthesis_server.platform.config.catalogues import read_languages
from photosynthesis_server.platform.config.paths import MESSAGES, STATIC
from photosynthesis_server.platform.web.assets import Assets
from tests.support.messages import TRANSLATIONS

ENGLISH = """
msgctxt "close"
msgid "Close"
msgstr ""

#. A note.
msgctxt "turn"
msgid "{name} is playing"
msgstr ""

msgctxt "points"
msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] ""
msgstr[1] ""
"""
POLISH = ("Zamknij", "Gra {name}", "{count} punkt", "{count} punkty", "{count} punktów")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "english.pot").write_text(ENGLISH)
    return tmp_path


def run(folder, *arguments):
    """The exit code, and each phrase that is listed with its fault."""
    done = CliRunner().invoke(
        app, ["translations", "--folder", str(folder), *arguments], catch_exceptions=False
    )
    lines = (line.split(": ") for line in done.output.splitlines())
    return done.exit_code, {line[1]: line[2] for line in lines if len(line) > 2}


def fill(folder, texts=POLISH):
    run(folder, "pl", "--update")
    header, *entries = (folder / "pl.po").read_text().split("\n\n")
    body = "\n\n".join(entries)
    for text in texts:
        body = body.replace(' ""', f' "{text}"', 1)
    (folder / "pl.po").write_text(f"{header}\n\n{body}")


def said(folder):
    return read_languages.__wrapped__(folder)["pl"]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_the_sites_own_languages_are_whole(language):
    assert run(MESSAGES, language) == (0, {})


def test_a_new_language_is_english_until_it_is_translated(folder):
    missing = dict.fromkeys(["close", "turn", "points"], "missing")
    assert run(folder, " PL ", "--update") == (1, missing)
    assert "#. A note." in (folder / "pl.po").read_text()
    fill(folder, POLISH[:1])
    assert said(folder) == {
        "close": "Zamknij",
        "turn": "{name} is playing",
        "points": {"one": "{count} point", "other": "{count} points"},
    }
    assert run(folder) == (1, {"turn": "missing", "points": "missing"})


def test_a_language_has_its_own_plural_forms(folder):
    fill(folder)
    assert run(folder) == (0, {})
    one, few, many = POLISH[2:]
    assert said(folder)["points"] == {"one": one, "few": few, "many": many, "other": many}


def test_a_phrase_whose_english_has_changed_waits_for_another_look(folder):
    fill(folder)
    edit(folder / "english.pot", '"Close"', '"Shut it"')
    for flags in ([], ["--update"], ["--update"]):
        assert run(folder, *flags) == (1, {"close": "out of date"})
        assert said(folder)["close"] == "Shut it"
    edit(folder / "pl.po", "#, fuzzy\n", "")
    assert run(folder) == (0, {})
    assert said(folder)["close"] == "Zamknij"


@pytest.mark.parametrize("wrong", ["Gra {imię}", "Gra", "Gra {name} {0}", "Gra {name"])
def test_a_phrase_with_other_placeholders_is_not_used(folder, wrong):
    fill(folder)
    edit(folder / "pl.po", "Gra {name}", wrong)
    assert run(folder) == (1, {"turn": "must have {name}"})
    assert said(folder)["turn"] == "{name} is playing"


def test_a_file_as_windows_saves_it_is_read(folder):
    fill(folder)
    expected, text = said(folder), (folder / "pl.po").read_text()
    (folder / "pl.po").unlink()
    (folder / "PL.PO").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert said(folder) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("pl.po", b'msgid "a"\nmsgstr "b"\nZamknij\n', "pl.po cannot be read at line 3"),
        ("pl.po", 'msgid "a"\nmsgstr "ó"\n'.encode("cp1250"), "pl.po is not in UTF-8"),
        ("pl.po", b'msgid "a"\nmsgstr "Zamknij\n', 'at line 2: msgstr "Zamknij'),
        ("pl.po", b'msgctxt "close"\nmsgstr "Zamknij"\n', "at line 2"),
        ("polish.po", b"", '"polish" is not the code of a language'),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(folder, name, content, cause):
    (folder / name).write_bytes(content)
    with pytest.raises(SetupError, match=cause):
        run(folder, "--update")
    assert (folder / name).read_bytes() == content


def test_the_site_offers_a_language_as_soon_as_its_file_is_there(tmp_path):
    shutil.copy(MESSAGES / "english.pot", tmp_path)
    fill(tmp_path, POLISH[:1])
    assets = Assets(STATIC, messages=tmp_path)
    assert assets.languages == ["en", "pl"]
    assert b'"close":"Zamknij","cancel":"Cancel"' in assets.files["packed/pl.js"].content
    assert assets.build != Assets(STATIC).build
