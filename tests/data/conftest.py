import pytest

from tests.data import servers


def _server(name):
    """Started on first use, and stopped after this folder's tests, since even an idle one takes CPU."""

    @pytest.fixture(scope="package", name=name)
    def fixture():
        with getattr(servers, name)() as url:
            yield url

    return fixture


postgresql, mariadb, mysql = map(_server, ["postgresql", "mariadb", "mysql"])
mongodb, opensearch = map(_server, ["mongodb", "opensearch"])
