"""The code names only messages that exist, and the page words them as the server does."""

import json
import re
import string

import pytest

from photosynthesis_server.platform.config.catalogues import PLACEHOLDER
from photosynthesis_server.platform.config.languages import list_of, nearest, translate
from scripts import write_refusals
from tests.client.speaking import speak
from tests.support.messages import LANGUAGES, phrases
from tests.support.node import STATIC, run_module

SOURCE = "".join(path.read_text() for path in STATIC.rglob("*.js") if "packed" not in path.parts)
ONLY_IN_PYTHON = {"unknown_level", "not_one_turn"}


def test_every_key_that_the_page_names_exists():
    keys = phrases()
    named = set(re.findall(r'\bt\(\s*"([^"]+)"', SOURCE))
    named |= {
        key for pair in re.findall(r'\bt\([^()"`]+\? "([^"]+)" : "([^"]+)"', SOURCE) for key in pair
    }
    stems = set(re.findall(r"\bt\(\s*`([^`$]+)\$", SOURCE))
    assert len(named) > 200
    assert named - keys.keys() == set()
    assert {stem for stem in stems if not any(key.startswith(stem) for key in keys)} == set()


def test_no_key_is_there_twice():
    keys = re.findall(r'^msgctxt "(.+)"', (STATIC / "messages/english.pot").read_text(), re.M)
    assert keys == [*phrases()]


def test_every_reason_that_a_bot_gives_has_words():
    manual = (STATIC.parent / "docs/bots.md").read_text()
    documented = manual.split("## Reasons")[1].split("\n## ")[0]
    codes = set(re.findall(r"^\| `(\w+)` \|", documented, re.MULTILINE)) - {"code"}
    assert codes
    assert [code for code in codes if f"hint.{code}" not in phrases()] == []


def engine_refusals():
    """Each code that the engine raises, with the details that always come with it."""
    raised = write_refusals.engine_refusals().items()
    return {code: set(details) for code, (_, details) in raised if code not in ONLY_IN_PYTHON}


def server_refusals():
    return {
        code: {name for _, name, _, _ in string.Formatter().parse(text)}
        for code, (_, text) in write_refusals.server_refusals().items()
    }


def page_refusals():
    return {code: set() for code in re.findall(r'new Refusal\(\{ code: "(\w+)"', SOURCE)}


@pytest.mark.parametrize("source", [engine_refusals, server_refusals, page_refusals])
def test_every_refusal_is_worded_from_the_details_that_it_has(source):
    refusals = source()
    assert refusals
    assert [code for code in refusals if f"refusal.{code}" not in phrases()] == []
    for key, text in phrases().items():
        area, code, *variant = *key.split("."), None
        if area == "refusal" and code in refusals:
            with_rule = {"limit"} if code == "invalid_request" and variant[0] else set()
            assert {*PLACEHOLDER.findall(text)} <= refusals[code] | {"why"} | with_rule, key


def test_a_refusal_never_shows_the_servers_english(tmp_path):
    english = "url: string should have at most 500 characters."
    refusals = [
        {"code": "invalid_request", "details": {"field": "url", "rule": "too_long", "limit": 500}},
        {"code": "invalid_request", "details": {"field": "url", "cause": english}},
        {"code": "from_another_version"},
    ]
    cases = [[each | {"message": english}] for each in refusals]
    assert speak(tmp_path, "de", "i18n/translate.js", "refusalText", cases) == [
        "Das ist zu lang. Erlaubt sind 500 Zeichen.",
        phrases("de")["refusal.invalid_request"],
        phrases("de")["refusal.unknown"],
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_plurals_numbers_and_lists_are_the_same_on_the_page_and_the_server(tmp_path, language):
    counts = (0, 1, 1.5, 2, 21, 1234, 12_345, 1_000_000)
    cases = [["game.points", {"count": count}] for count in counts]
    said = speak(tmp_path, language, "i18n/translate.js", "t", cases)
    assert said == [translate(language, key, **values) for key, values in cases]
    lists = [["Ada"], ["Ada", "Bo"], ["Ada", "Bo", "Cy"], ["Ada", "Inés"], ["Ada", "Hierro"]]
    joined = speak(tmp_path, language, "i18n/translate.js", "listOf", [[each] for each in lists])
    assert joined == [list_of(language, each) for each in lists]


CHOICES = [
    (["fr-CA", "en"], "fr"),
    (["pt-PT", "en"], "pt-BR"),
    (["pt"], "pt-BR"),
    (["it-IT", "it", "es-419", "de"], "es"),
    (["en-US", "fr"], "en"),
    (["DE-at"], "de"),
    (["fry"], "en"),
    ([], "en"),
]
# With more varieties of one language.
CLOSE_CHOICES = [
    (["pt-pt"], "pt-PT"),
    (["pt-AO"], "pt-BR"),
    (["fr-CA"], "fr-CA"),
    (["fr-BE"], "fr"),
]


@pytest.mark.parametrize(
    ("available", "choices"),
    [(LANGUAGES, CHOICES), (("en", "pt-PT", "fr-CA", "pt-BR", "fr"), CLOSE_CHOICES)],
)
def test_the_page_and_the_server_choose_the_nearest_language(available, choices):
    lists, expected = map(list, zip(*choices, strict=True))
    assert [nearest(wanted, available) for wanted in lists] == expected
    assert expected == run_module(f"""
        import {{ nearest }} from "./browser/languages.js";
        const choose = (wanted) => nearest(wanted, {json.dumps(available)});
        console.log(JSON.stringify({json.dumps(lists)}.map(choose)));
    """)


def test_dates_and_numbers_follow_the_readers_region():
    assert run_module("""
        import { varietyOf } from "./browser/languages.js";
        const wanted = ["fr", "es-419", "pt-PT", "fr-CA"];
        const varieties = ["es", "pt-BR", "fr", "de"].map((each) => varietyOf(each, wanted));
        console.log(JSON.stringify(varieties));
    """) == ["es-419", "pt-PT", "fr-CA", "de"]
