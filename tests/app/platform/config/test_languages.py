"""What the server words follows each language."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from photosynthesis_server.features.groups import posts
from photosynthesis_server.platform.config.languages import list_of, number_of, translate


@pytest.mark.parametrize(
    ("language", "points", "names"),
    [
        ("en", ["0 points", "1 point", "1.5 points"], "Ada, Bo and Inés"),
        ("de-AT", ["0 Punkte", "1 Punkt", "1,5 Punkte"], "Ada, Bo und Inés"),
        ("fr-ca", ["0 point", "1 point", "1,5 point"], "Ada, Bo et Inés"),
        ("es", ["0 puntos", "1 punto", "1,5 puntos"], "Ada, Bo e Inés"),
        ("pt-PT", ["0 pontos", "1 ponto", "1,5 ponto"], "Ada, Bo e Inés"),
    ],
)
def test_plurals_numbers_and_lists(language, points, names):
    assert [translate(language, "game.points", count=count) for count in (0, 1, 1.5)] == points
    assert list_of(language, ["Ada", "Bo", "Inés"]) == names
    assert (list_of(language, []), number_of(language, 6.0)) == ("", "6")


@pytest.mark.parametrize(
    ("language", "day"),
    [("en", "26 March 2027"), ("fr", "vendredi 26 mars 2027"), ("pt-BR", "26 de março de 2027")],
)
def test_a_post_names_a_day_in_its_language_and_the_evenings_zone(language, day):
    moment = datetime(2027, 3, 26, 19, 30, tzinfo=ZoneInfo("Europe/Paris"))
    assert posts.time_of(moment, "slack", language).endswith(f"{day}, 19:30 (Europe/Paris)")


def test_braces_in_a_name_stay_text():
    assert translate("en", "post.waiting", name="{name}") == "The game is waiting for {name}."
