import pytest
from playwright.sync_api import sync_playwright

from rulebook.strings import LANGUAGES
from tests.support.reader import LAUNCH, PHONE, Reader

# A test ends before optimising Pyodide's code pays off, and that is a quarter of a start's work.
BASELINE_WASM = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="session")
def browser(chromium):
    launched = chromium.launch(**{**LAUNCH, "args": [*LAUNCH["args"], BASELINE_WASM]})
    yield launched
    launched.close()


@pytest.fixture
def new_reader(browser, server):
    """Makes readers, each with a fresh browser profile. Any console error fails the test."""
    readers = []

    def make(language="en", context=None, **options):
        options = {"viewport": PHONE, "service_workers": "allow", **options}
        readers.append(Reader(context or browser.new_context(**options), server, language))
        return readers[-1]

    yield make
    errors = [error for reader in readers for error in reader.unexpected_errors()]
    for reader in readers:
        reader.context.close()
    assert errors == []


@pytest.fixture
def reader(new_reader):
    return new_reader()


@pytest.fixture(params=LANGUAGES)
def either(request, new_reader):
    """A reader of each language in turn."""
    return new_reader(request.param)
