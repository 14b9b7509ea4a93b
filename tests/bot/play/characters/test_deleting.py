"""`/char delete`."""


async def test_a_deleted_character_is_gone_for_good_and_its_name_is_free(server):
    await server(
        "/party start\n/char create name:Ash\n/char set field:notes value:a private sorrow\n/party join"
    )
    await server("/char delete name:ash\nexpect only you\nexpect for good")
    assert server.creature("Ash")
    await server("restart\nclick Delete\nexpect Ash is deleted\n/party show\nexpect Nobody has joined")
    await server("/undo\n/undo\n/undo\n/char list\nexpect no character")
    assert not server.rows("SELECT 1 FROM touches WHERE instr(before, 'sorrow')")
    await server.refused("click again", "no longer here")
    await server("/char create name:Ash\nexpect HP")


async def test_it_waits_for_the_fight_and_an_old_confirmation_does_nothing(server):
    await server("as ash\n/char create name:Ash\n/char delete name:Ash\n/fight start\n/fight join")
    await server.refused("click Delete", "/fight leave as:Ash")
    await server.refused("/char delete name:Ash", "in a fight")
    await server("/fight leave as:Ash\nwait 1h")
    await server.refused("click Delete", "nothing was deleted")


async def test_manage_server_tells_namesakes_apart_by_their_players(server):
    await server("as ash\n/char create name:Twin\nas bryn\n/char create name:Twin\n/char retire\nas admin")
    assert await server.suggest("char delete", "name") == ["Twin"]
    await server.refused("/char delete name:Twin", "member:")
    await server("/char delete name:Twin member:bryn\nexpect (bryn)\nclick Delete")
    assert server.creature("Twin").owner == server.world.user("ash").id


async def test_a_deleted_characters_steps_are_still_its_players_to_export_and_erase(server):
    await server("as gm\n/fight start\nas ash\n/char create name:Zebulon\n/fight join")
    await server(
        "as gm\n/fight harm target:Zebulon amount:1\nas ash\n/fight leave\n/char delete name:Zebulon"
    )
    await server("click Delete\n/privacy export")
    assert "/fight harm" in server.transcript.files["my-data.json"].read_text()
    await server("/privacy erase\nclick Erase")
    assert b"Zebulon" not in server.path.read_bytes()
