"""Libraries that few readers need. In the browser each is fetched when it is first asked for."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# By the name that is imported: the distribution that the build takes it from.
ON_DEMAND = {"charset_normalizer": "charset-normalizer", "markdown_it": "markdown-it-py"}
# What a library imports, and so is packed with it. Each is named as its distribution is.
BRINGS = {"markdown_it": ("mdurl",)}


class NotFetched(Exception):  # noqa: N818  (it is a request, not an error)
    """The worker fetches the library, and makes the request again."""


def load(name: str) -> ModuleType:
    if find_spec(name) is None:
        raise NotFetched(name)
    return import_module(name)
