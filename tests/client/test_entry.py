"""The home page's one field reads whatever a person has."""

import json
import random

from photosynthesis_server.platform.secret_codes import INVITE_ALPHABET, spell_code
from tests.support.node import run_module

KEY, TABLE = "KP7M-X3RD-A4CE-FH9J-NTWY", "abcdefghijklmnop2345"
SECRET = "-q_Zr0Yk3vB8nS1uLw6eHc9xTa2mGd5jPf7iOb4VyE-"
AN_INVITE, A_KEY = {"invite": "KP7MX3RD"}, {"key": KEY.replace("-", "")}

READINGS = {
    "KP7M-X3RD": AN_INVITE,
    "\ufeff kp7m x3rd\r\n": AN_INVITE,
    "k p 7 m x 3 r d": AN_INVITE,
    "Code: KP7M-X3RD": AN_INVITE,
    "“KP7M\u2011X3RD”": AN_INVITE,
    "ＫＰ７Ｍ－Ｘ３ＲＤ": AN_INVITE,
    "KP7M\u00a0X3\u200bRD": AN_INVITE,
    "here kp7m x3rd when you are ready": AN_INVITE,
    "KP7M-X3RD see you there": AN_INVITE,
    "the attached code is kp7mx3rd.": AN_INVITE,
    "Der Code für heute: KP7M-X3RD 🌳": AN_INVITE,
    "Come and play! https://old.example/forest/join/KP7M-X3RD.": AN_INVITE,
    "<HTTP://192.0.2.1:8000/JOIN/kp7mx3rd/?from=chat>": AN_INVITE,
    "https://mail.example/?url=https%3A%2F%2Fold.example%2Fjoin%2FKP7M-X3RD&x=1": AN_INVITE,
    "https://old.example/join/KP7M-X3RD?lang=pt-BR": AN_INVITE,
    f"https://old.example/t/{TABLE}?lang=pt-BR#ply=12": {"path": f"/t/{TABLE}#ply=12"},
    f"[watch](https://old.example/t/{TABLE}#ply=12)": {"path": f"/t/{TABLE}#ply=12"},
    f"old.example/t/{TABLE.upper()}, now": {"path": f"/t/{TABLE}"},
    "https://old.example/rules": {"path": "/rules"},
    f"Mine: https://old.example/device#{SECRET}.": {"secret": SECRET},
    f"https://old.example/device#{SECRET}&amp;{TABLE}": {"secret": SECRET, "table": TABLE},
    f"  https://old.example/device#{SECRET}  Ada": {"secret": SECRET},
    f" {SECRET}\n": {"secret": SECRET},
    KEY: A_KEY,
    KEY.lower().replace("-", ""): A_KEY,
    KEY.replace("-", "\r\n"): A_KEY,
    " ".join(KEY): A_KEY,
    f"my key {KEY.lower()} keep that": A_KEY,
    f"The key of Ada\n\n{KEY}\n\nType it at https://fern-deer-hare-tree-path.example.": A_KEY,
    f"Key: {KEY.replace('4', 'O')}": {"key": "KP7MX3RDAOCEFH9JNTWY"},
    KEY.replace("-", " ")[:-1]: {"key": "KP7MX3RDA4CEFH9JNTW"},
    "": None,
    "KP7M-X3R": None,
    "what a day we had": None,
    "https://old.example/ 100%": None,
}


def readings(texts):
    return run_module(
        'import { readEntry } from "./join/read-entry.js";'
        f"const texts = {json.dumps(texts)};"
        "console.log(JSON.stringify(texts.map((text) => readEntry(text))));"
    )


def test_what_people_type_and_paste():
    first = [next(iter(found), None) for found in readings(list(READINGS))]
    assert dict(zip(READINGS, first, strict=True)) == READINGS


def test_no_piece_of_a_key_is_tried_as_an_invite():
    texts = [KEY, KEY[:-1], KEY.replace("-", " ")[1:], f"Key: {KEY.replace('4', 'O')}"]
    assert {kind for found in readings(texts) for entry in found for kind in entry} == {"key"}


def test_any_code_is_found_among_words_that_look_like_codes():
    dice, expected = random.Random(1), {}
    words = ["the", "key", "my", "when", "that", "here", "CODE:", "attached", "at 7", "THEN"]
    for kind, length in [("invite", 8), ("key", 20)] * 200:
        code = "".join(dice.choices(INVITE_ALPHABET, k=length))
        spelt = dice.choice([str.upper, str.lower])(spell_code(code))
        expected[" ".join([*dice.sample(words, 2), spelt, *dice.sample(words, 2)])] = {kind: code}
    found = dict(zip(expected, readings(list(expected)), strict=True))
    assert [text for text, entry in expected.items() if entry not in found[text]] == []
