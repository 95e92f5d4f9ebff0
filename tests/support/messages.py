"""The site's own catalogues."""

from photosynthesis_server.platform.config.catalogues import read_languages
from photosynthesis_server.platform.config.paths import MESSAGES

# These are kept whole. A language that someone adds may have gaps.
TRANSLATIONS = ("de", "es", "fr", "pt-BR")
LANGUAGES = ("en", *TRANSLATIONS)


def phrases(language="en"):
    return read_languages(MESSAGES)[language]
