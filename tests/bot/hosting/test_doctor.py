"""`gritbot doctor` against the loopback stand-in."""

from bot.delivery.obstacles import PERMISSIONS
from bot.store.folder import Folder
from tests.loopback import TOKEN, eventually, running

ONE, TWO, THREE = 2 << 22, 3 << 22, 4 << 22


def installs(scopes=("bot", "applications.commands"), permissions=PERMISSIONS.value):
    defaults = {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}
    return {"integration_types_config": {"0": defaults, "1": {}}}


async def doctor(discord, data, **settings):
    async with running(discord, data, command=("doctor",), **settings) as process:
        status = await process.exit_status()
    assert TOKEN not in process.log and "Traceback" not in process.log, process.log
    return status, process.log


async def start_fights(discord, data, *channels):
    async with running(discord, data) as process:
        await process.ready()
        await eventually(lambda: "commands are registered" in process.log)
        for channel in channels:
            await discord.say(channel, discord.gm, "fight start")


async def test_a_sound_host_is_told_so_and_spends_no_login(discord, tmp_path):
    discord.application = installs()
    await start_fights(discord, tmp_path / "data", discord.add_guild(ONE, [discord.gm]))
    status, said = await doctor(discord, tmp_path / "data")
    assert status == 0 and "Gritbot is ready" in said and "problem" not in said and "note" not in said, said
    assert discord.logins == 1


async def test_a_new_application_is_told_each_thing_to_change(discord, tmp_path):
    discord.application = installs(scopes=["applications.commands"]) | {
        "interactions_endpoint_url": "https://example.com"
    }
    del discord.application["integration_types_config"]["1"]
    status, said = await doctor(discord, tmp_path / "data")
    for advice in (
        "add the scope bot",
        "tick User Install",
        "Endpoint URL",
        "Start gritbot run",
        "in no server",
    ):
        assert advice in said
    assert status == 1 and not (tmp_path / "data").exists()


async def test_a_refused_token_and_a_folder_that_cannot_be_written(discord, tmp_path):
    (tmp_path / "data").touch()
    status, said = await doctor(discord, tmp_path / "data", token="a.wrong.one")
    assert status == 1 and "refused DISCORD_TOKEN" in said and "cannot be written" in said


async def test_each_servers_troubles_are_named(discord, tmp_path):
    discord.application, data = installs(), tmp_path / "data"
    thread = discord.add_thread(discord.add_guild(ONE, [discord.gm]), discord.gm, private=True)
    await start_fights(discord, data, thread, discord.add_guild(TWO, [discord.gm], with_the_bot=False))
    discord.add_guild(THREE)
    discord.withhold("pin_messages", guilds=[ONE])
    discord.withhold("send_messages", guilds=[THREE])
    Folder(data).guild(TWO).write_bytes(b"junk" * 999)
    del discord.backend.commands[None]["char", 1]["options"][-1]
    status, said = await doctor(discord, data)
    assert status == 1
    assert f"channel {thread}: The bot cannot see it" in said
    assert f"but not the bot, so no reminders: {TWO}" in said and f"Server {TWO}: damaged" in said
    assert f"({THREE}): in Server Settings, Roles, give the bot's role Send Messages." in said
    assert "differ from this version's: /char." in said
