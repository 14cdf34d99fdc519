import pytest

from tests.harness import MockHttp, start_server


@pytest.fixture(scope="session")
def server():
    """A server with the default flags, so it fetches nothing from loopback."""
    with start_server() as running:
        yield running


@pytest.fixture(scope="session")
def fetching_server():
    """A server that may fetch from `mock`."""
    with start_server("--allow-fetch", "127.0.0.1") as running:
        yield running


@pytest.fixture
def mock():
    with MockHttp() as running:
        yield running
