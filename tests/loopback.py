"""A stand-in for Discord on loopback, over simcord's backend, and the real `gritbot run` connected to it."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from simcord import interactions
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.http import router

TOKEN = "MTIz.not-a-real.token-for-tests"
# The only change to the program: where Discord is.
LAUNCHER = """
import sys, discord, yarl
base = sys.argv.pop()
discord.http.Route.BASE = f"http://{base}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{base}/gateway")
from gritbot.cli import main
main()
"""
_TYPES = {str: 3, int: 4, bool: 5}


class Discord:
    def __init__(self):
        self.backend = Backend()
        self.address = ""
        self.sockets = {}  # shard id to its socket and the shard count
        self._answers = {}
        self._prepared = {}
        self._sequence = 0

    def add_guild(self, guild_id, members=()):
        """Returns the id of its one channel."""
        self.backend.create_guild("server", id=guild_id)
        for member in members:
            self.backend.add_member(guild_id, member)
        return self.backend.create_channel(guild_id, "cave").id

    def add_user(self, name):
        return self.backend.make_user(name).id

    def command(self, channel, member, name, /, **options):
        root, *rest = name.split()
        given = [{"name": k.rstrip("_"), "type": _TYPES[type(v)], "value": v} for k, v in options.items()]
        nested = [{"name": rest[0], "type": 1, "options": given}] if rest else given
        return self._interaction(2, channel, member, {"id": "1", "name": root, "type": 1, "options": nested})

    def press(self, channel, member, custom_id):
        return self._interaction(3, channel, member, {"custom_id": custom_id, "component_type": 2})

    def _interaction(self, kind, channel, member, data):
        guild = self.backend.channels[channel].guild_id
        place = {"channel_id": channel, "guild_id": guild, "user_id": member}
        return interactions.base_payload(self.backend, type=kind, data=data, **place)[1]

    async def deliver(self, interaction):
        guild = int(interaction["guild_id"])
        socket = next(s for shard, (s, count) in self.sockets.items() if (guild >> 22) % count == shard)
        await self._dispatch(socket, "INTERACTION_CREATE", interaction)

    async def ask(self, interaction, patience=10):
        """Deliver an interaction, and return the body of the bot's first answer."""
        answer = self._answers[interaction["id"]] = asyncio.get_running_loop().create_future()
        try:
            await self.deliver(interaction)
            return await asyncio.wait_for(answer, patience)
        finally:
            del self._answers[interaction["id"]]

    async def say(self, channel, member, name, /, **options):
        return (await self.ask(self.command(channel, member, name, **options)))["data"]

    async def _dispatch(self, socket, event, data):
        self._sequence += 1
        await socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        socket, shard = web.WebSocketResponse(), None
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                packet = json.loads(frame.data)
                if packet["op"] == 1:
                    # An answer with no delay at all beats the library's own note that it has asked.
                    await asyncio.sleep(0.02)
                    await socket.send_json({"op": 11})
                elif packet["op"] == 2:
                    shard, count = packet["d"]["shard"]
                    await self._welcome(socket, shard, count)
                    self.sockets[shard] = socket, count
        if self.sockets.get(shard, [None])[0] is socket:
            del self.sockets[shard]
        return socket

    async def _welcome(self, socket, shard, count):
        backend = self.backend
        guilds = [guild for guild in backend.guilds.values() if (guild.id >> 22) % count == shard]
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": "session",
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "shard": [shard, count],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        await self._dispatch(socket, "READY", ready)
        for guild in guilds:
            await self._dispatch(
                socket, "GUILD_CREATE", self._prepared.get(guild.id) or self._described(guild)
            )

    def _described(self, guild):
        whole = serializers.guild_create_payload(self.backend, guild)
        # Without the members intent, Discord lists only the bot itself.
        return {**whole, "members": [member for member in whole["members"] if member["user"].get("bot")]}

    def prepare_welcome(self):
        """So that a timed start-up does not wait for the stand-in."""
        self._prepared = {guild.id: self._described(guild) for guild in self.backend.guilds.values()}

    def forget(self):
        """The backend's records of every request would otherwise fill the memory of a long run."""
        self.backend.transcript.clear()
        self.backend.http_requests.clear()

    async def _rest(self, request):
        path, status = "/" + request.match_info["path"], 200
        body = await request.json() if request.content_type == "application/json" else None
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            result = {"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": limit}
        elif path == "/users/@me" and request.headers["Authorization"] != f"Bot {TOKEN}":
            result, status = {"code": 0, "message": "401: Unauthorized"}, 401
        elif path == "/users/@me":
            result = serializers.user_payload(self.backend.bot_user)
        else:
            answer = self._answers.get(path.split("/")[2]) if path.endswith("/callback") else None
            if answer and not answer.done():
                answer.set_result(body)
            try:
                result = router.dispatch(
                    self.backend, request.method, path, json=body, params=dict(request.query)
                )
            except BackendError as error:
                result, status = error.to_json(), error.status
        # Without a limit in the headers, the library would send a route's requests one at a time.
        limits = {"Limit": "50", "Remaining": "49", "Reset-After": "0.01"}
        headers = {"Content-Type": "application/json"} | {f"X-RateLimit-{k}": v for k, v in limits.items()}
        return web.Response(body=json.dumps(result).encode(), status=status, headers=headers)


@asynccontextmanager
async def stand_in():
    discord, app = Discord(), web.Application()
    app.add_routes([web.get("/gateway", discord._gateway), web.get("/gateway/", discord._gateway)])
    app.add_routes([web.route("*", "/api/v10/{path:.*}", discord._rest)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.address = f"127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield discord
    finally:
        await runner.cleanup()


class Process:
    def __init__(self, child):
        self.child = child
        self.lines = []
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.child.stdout:
            self.lines.append(line.decode())

    @property
    def log(self):
        return "".join(self.lines)

    async def ready(self):
        async with asyncio.timeout(60):
            while '"Ready' not in self.log:
                assert not self._reading.done(), self.log
                await asyncio.sleep(0.01)
        return self

    async def exit_status(self):
        await asyncio.wait_for(self._reading, 30)
        return await self.child.wait()


@asynccontextmanager
async def running(discord, data, setup="", **settings):
    """`gritbot run` in a subprocess, killed on the way out if it is still there."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GRITBOT_")}
    environment |= {"DISCORD_TOKEN": settings.pop("token", TOKEN), "GRITBOT_DATA": str(data)}
    environment |= {f"GRITBOT_{name.upper()}": str(value) for name, value in settings.items()}
    arguments = ("-c", setup + LAUNCHER, "run", discord.address)
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    child = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, env=environment, cwd=data.parent, **pipes
    )
    process = Process(child)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await process.exit_status()


def buttons(message):
    return {
        c["label"]: c["custom_id"]
        for row in message.get("components", ())
        for c in row["components"]
        if "label" in c
    }
