"""`/health`, and `/metrics` for Prometheus."""

import math

from aiohttp import web

from gritbot.bot.context import Bot
from gritbot.bot.delivery.messages import now


def _healthy(bot: Bot) -> bool:
    return bot.is_ready() and not bot.stopping and not any(shard.is_closed() for shard in bot.shards.values())


def _metrics(bot: Bot) -> str:
    lines = ["# TYPE gritbot_interactions_total counter"]
    for result in ("ok", "refused", "not_saved", "failed"):
        lines.append(f'gritbot_interactions_total{{result="{result}"}} {bot.answered[result]}')
    lines += [
        "# TYPE gritbot_answering_seconds_total counter",
        f"gritbot_answering_seconds_total {bot.seconds_answering}",
    ]
    gauges: dict[str, float] = {"up": int(_healthy(bot)), "guilds": len(bot.guilds)}
    if math.isfinite(bot.latency):
        gauges["gateway_latency_seconds"] = bot.latency
    if not bot.stopping:
        store, moment = bot.service.store, now()
        gauges["open_files"] = store.open_guilds
        gauges["overdue_guilds"] = sum(0 < at < moment - 60 for at in store.due.values())
    for name, value in gauges.items():
        lines += [f"# TYPE gritbot_{name} gauge", f"gritbot_{name} {value}"]
    return "\n".join(lines) + "\n"


async def serve(bot: Bot, host: str, port: int) -> web.AppRunner:
    async def health(_: web.Request) -> web.Response:
        return (
            web.Response(text="ok\n") if _healthy(bot) else web.Response(status=503, text="not connected\n")
        )

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(text=_metrics(bot))

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    return runner
