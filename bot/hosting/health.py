"""`/health`, `/live` for a supervisor that restarts what fails, and `/metrics` for Prometheus."""

import math

from aiohttp import web

from bot.delivery.messages import now
from bot.runtime import Bot


def _why_dead(bot: Bot | None) -> str:
    """Only what a restart would mend. An outage at Discord is not that, and restarts spend logins."""
    return "the timer has stopped" if bot and bot.is_open and bot.timer.has_stopped else ""


def _why_unhealthy(bot: Bot | None) -> str:
    if (
        not bot
        or not bot.is_ready()
        or bot.stopping
        or any(shard.is_closed() for shard in bot.shards.values())
    ):
        return "not connected"
    return "Discord is holding up the timer's posts" if bot.timer.is_held_up else _why_dead(bot)


def _verdict(trouble: str) -> web.Response:
    return web.Response(status=503, text=f"{trouble}\n") if trouble else web.Response(text="ok\n")


def _metrics(bot: Bot) -> str:
    lines = ["# TYPE gritbot_interactions_total counter"]
    for result in ("ok", "refused", "not_saved", "failed"):
        lines.append(f'gritbot_interactions_total{{result="{result}"}} {bot.answered[result]}')
    lines += [
        "# TYPE gritbot_answering_seconds_total counter",
        f"gritbot_answering_seconds_total {bot.seconds_answering}",
    ]
    gauges: dict[str, float] = {"up": int(not _why_unhealthy(bot)), "guilds": len(bot.guilds)}
    if math.isfinite(bot.latency):
        gauges["gateway_latency_seconds"] = bot.latency
    if bot.is_open:
        store, moment = bot.service.store, now()
        gauges["open_files"] = store.open_guilds
        gauges["overdue_guilds"] = sum(0 < at < moment - 60 for at in store.due.values())
    for name, value in gauges.items():
        lines += [f"# TYPE gritbot_{name} gauge", f"gritbot_{name} {value}"]
    return "\n".join(lines) + "\n"


async def serve(bot: Bot | None, host: str, port: int) -> web.AppRunner:
    """With no bot, the process is only waiting to be stopped."""

    async def health(_: web.Request) -> web.Response:
        return _verdict(_why_unhealthy(bot))

    async def live(_: web.Request) -> web.Response:
        return _verdict(_why_dead(bot))

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(text=_metrics(bot) if bot else "# TYPE gritbot_up gauge\ngritbot_up 0\n")

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/live", live), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    return runner
