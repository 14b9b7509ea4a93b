import pytest

from tests.loopback import stand_in


@pytest.fixture
async def discord():
    async with stand_in() as discord:
        discord.gm = discord.add_user("gm")
        yield discord
