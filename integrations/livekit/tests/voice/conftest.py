import pytest

from tests.support.stage import staged


@pytest.fixture(scope="session")
async def stage():
    async with staged() as ready:
        yield ready
