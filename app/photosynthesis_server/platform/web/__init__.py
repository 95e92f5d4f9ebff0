"""What all routes share: middleware, dependencies and responses."""

from .pages import Page, language_of
from .responses import TableId, compressed_response, json_response
from .routing import Allowed, Given, api_router
