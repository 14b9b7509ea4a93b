"""What a worker process runs. It imports little, so that it starts quickly."""

import multiprocessing
import os
import signal
import threading

from gritbot.engine import games
from gritbot.engine.core.forecast import Forecast, forecast
from gritbot.engine.core.game import Chances
from gritbot.engine.core.state import State
from gritbot.engine.dice import Names, SeededDice
from gritbot.engine.dice.summary import Summary

FIGHTS = 1000
PARTS = 10
_MOST_TURNS = 200_000


def start_worker() -> None:
    """It yields the processor to the bot, and dies with it, even by SIGKILL."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def odds(chances: Chances, versus: str, names: Names | None) -> tuple[Summary, bytes]:
    from gritbot.bot.views.chart import draw_chart
    from gritbot.engine.core.chances import summarise

    summary = summarise(chances, versus, names, SeededDice(0))
    return summary, draw_chart(summary)


def forecast_part(game: str, state: State, seed: int) -> Forecast:
    return forecast(games.load(game), state, SeededDice(seed), FIGHTS // PARTS, _MOST_TURNS // PARTS)
