import pytest

from tests.support.call import settings_for
from tests.support.meno import Host, Meno


@pytest.fixture(scope="session")
def meno(tmp_path_factory):
    with Meno(tmp_path_factory.mktemp("meno"), "--judge", "off") as running:
        yield running


@pytest.fixture
async def host(meno):
    async with Host(meno) as admin:
        yield admin


@pytest.fixture
def settings(meno):
    return settings_for(meno.address)
