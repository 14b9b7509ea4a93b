"""The contract's promise about undo, through the real store: seeded random play, then all the way back."""

import random

import pytest
from msgspec.structs import replace

from bot.offline.transcript import BUTTON, SELECT
from bot.store.kinds import CREATURES
from engine import games


def snapshot(server):
    """Undo gives the turn and reopened offers new ids, so that old buttons stay dead."""
    creatures = {
        each.id: replace(each, offers=tuple(replace(offer, id=0) for offer in each.offers))
        for each in server.records.all(CREATURES)
    }
    return creatures, replace(server.fight, turn=0)


@pytest.mark.parametrize("game", games.TITLES)
async def test_undo_restores_each_state_exactly(server, game):
    rng, states = random.Random(game), []
    await server.party("ash", "bryn", game=game, stats="")
    await server(
        f"/fight add monster:Brute count:2 stats:{games.load(game).content.monster_example}\n/fight begin"
    )
    for number in range(40):
        before, steps = snapshot(server), server.rows("SELECT count(*) FROM journal")
        controls = [
            c for kind in (BUTTON, BUTTON, SELECT) for c in server.on_screen(kind)[:5] if c[0] != "End fight"
        ]
        server._last_press = rng.choice(controls)[1:]
        await server("click again" + "\nrestart" * (number == 20))
        states += [before] * (server.rows("SELECT count(*) FROM journal") != steps)
    assert len(states) > 8
    for before in reversed(states):
        await server("/undo\nexpect Undone")
        assert snapshot(server) == before
