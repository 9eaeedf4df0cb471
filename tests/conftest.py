import pytest
from hypothesis import settings

from tests.support.building import build
from tests.support.relays import free_addresses
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Long tests start first and short ones fill the gaps, so that no core waits for another at the end.
LONGEST_FIRST = ("tests/site/", "tests/properties/", "tests/browser/")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in LONGEST_FIRST])


@pytest.fixture(scope="session")
def running_server():
    server = Server()
    yield server
    server.shutdown()


@pytest.fixture(scope="session")
def relay_addresses():
    """The site's relays, on loopback. A test that needs them starts them."""
    return free_addresses()


@pytest.fixture(scope="session")
def site(running_server, relay_addresses, tmp_path_factory):
    return build(
        tmp_path_factory.mktemp("site"), running_server.url, RELAYS=" ".join(relay_addresses)
    )


@pytest.fixture
def server(running_server, site):
    running_server.site = site
    yield running_server
    running_server.reset()
