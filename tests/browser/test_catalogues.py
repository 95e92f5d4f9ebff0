"""Every message exists in every language, and every refusal has one."""

import json
import re
import string

import pytest

from scripts import write_refusals
from tests.browser.pages import ROOT

STATIC = ROOT / "static"
LANGUAGES = sorted(folder.name for folder in (STATIC / "messages").iterdir() if folder.is_dir())
TRANSLATIONS = [language for language in LANGUAGES if language != "en"]
SCRIPTS = [path for path in STATIC.rglob("*.js") if not {"messages", "packed"} & {*path.parts}]


@pytest.fixture(scope="module")
def page(launch):
    with launch(full=False).new_page() as blank:
        yield blank


@pytest.fixture(scope="module")
def catalogues(page):
    """By language and file, as the browser and the server read them."""
    module = """async (source) =>
      (await import(`data:text/javascript,${encodeURIComponent(source)}`)).default"""

    def read(path):
        if path.suffix == ".json":
            return json.loads(path.read_bytes())
        return page.evaluate(module, path.read_text())

    return {
        language: {path.name: read(path) for path in (STATIC / "messages" / language).glob("*.js*")}
        for language in LANGUAGES
    }


def merged(areas):
    return {key: text for messages in areas.values() for key, text in messages.items()}


def placeholders(message):
    text = message if isinstance(message, str) else message.get("other", "")
    return set(re.findall(r"\{(\w+)\}", text))


def report(faults):
    """Fail with every fault on a line of its own, uncut."""
    if lines := sorted(faults):
        pytest.fail("\n".join(lines), pytrace=False)


def test_every_folder_is_offered_as_a_language():
    source = (STATIC / "i18n/translate.js").read_text()
    offered = set(
        re.findall(r'(\w+): "', re.search(r"LANGUAGES = \{(.*?)\}", source, re.DOTALL)[1])
    )
    report(
        [f"Add {code} to LANGUAGES in static/i18n/translate.js" for code in {*LANGUAGES} - offered]
        + [f"static/messages/{code}/ is missing" for code in offered - {*LANGUAGES}]
    )


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_all_that_english_has(catalogues, page, language):
    english, translated = catalogues["en"], catalogues[language]
    plural_forms = page.evaluate(
        "(code) => Array.from({length: 200}, (_, n) => new Intl.PluralRules(code).select(n))",
        language,
    )

    def faults(name):
        if name not in translated:
            yield "the file is missing"
            return
        originals, messages = english.get(name, {}), translated[name]
        for key in originals.keys() - messages.keys():
            yield f"{key} is missing. In English: {originals[key]!r}"
        for key in messages.keys() - originals.keys():
            yield f"{key} is not in English"
        for key in originals.keys() & messages.keys():
            message, wanted = messages[key], placeholders(originals[key])
            if isinstance(message, dict) and (forms := {*plural_forms, "other"} - message.keys()):
                yield f"{key} lacks the plural forms {sorted(forms)}"
            # A refusal may use any of its details, which the test of refusals checks.
            elif not key.startswith("refusal.") and placeholders(message) != wanted:
                yield f"{key} must have the placeholders {sorted(wanted)}"

    report(
        f"static/messages/{language}/{name}: {fault}"
        for name in english.keys() | translated.keys()
        for fault in faults(name)
    )


def test_no_key_is_in_two_areas(catalogues):
    keys = [key for messages in catalogues["en"].values() for key in messages]
    assert {key for key in keys if keys.count(key) > 1} == set()


def test_every_key_that_the_code_names_exists(catalogues):
    keys = merged(catalogues["en"])
    source = "".join(path.read_text() for path in SCRIPTS)
    named = set(re.findall(r'\bt\(\s*"([^"]+)"', source))
    named |= {
        key for pair in re.findall(r'\bt\([^()"`]+\? "([^"]+)" : "([^"]+)"', source) for key in pair
    }
    stems = set(re.findall(r"\bt\(\s*`([^`$]+)\$", source))
    assert len(named) > 200
    assert named - keys.keys() == set()
    assert {stem for stem in stems if not any(key.startswith(stem) for key in keys)} == set()


ONLY_IN_PYTHON = {"unknown_level", "not_one_turn"}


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
    source = "".join(path.read_text() for path in SCRIPTS)
    return {code: set() for code in re.findall(r'new Refusal\(\{ code: "(\w+)"', source)}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("source", [engine_refusals, server_refusals, page_refusals])
def test_every_refusal_is_translated_from_the_details_that_it_has(catalogues, language, source):
    messages, refusals = catalogues[language].get("refusals.js", {}), source()
    assert refusals
    # The server's own {message} is in English.
    supplied = {"why"} if language in TRANSLATIONS else {"why", "message"}
    faults = [
        f"refusal.{code} is missing" for code in refusals if f"refusal.{code}" not in messages
    ]
    for key, text in messages.items():
        details = refusals.get(key.split(".")[1])
        if details is not None and (unfilled := placeholders(text) - details - supplied):
            faults.append(f"{key} cannot use {sorted(unfilled)}, only {sorted(details - {None})}")
    report(f"static/messages/{language}/refusals.js: {fault}" for fault in faults)
