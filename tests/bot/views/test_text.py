"""Users' text stays text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.text import clip, escape, length, unescape

NASTY = [
    "@everyone",
    "<@&123456789012345678>",
    "<#123456789012345678>",
    "**x** _y_ ~~z~~",
    "||spoil|| `tick`",
    "[a](https://evil.example)",
    "discord.gg/abc",
    "<:wave:123456789012345678>",
    "<t:1:R> :skull:",
    "</roll:123>",
    "'); DROP TABLE records;--",
    "{0} {name} %s",
]
MARKUP = re.compile(
    r"@everyone|<@&|<#1234|\*\*x|_y_|~~z|\|\|sp|`tick|https://evil|discord\.gg|<:wave|<t:1:|:skull:|</roll"
)


@given(st.text() | st.lists(st.sampled_from([*NASTY, "\\", "*", "\n# ", "> ", "1. "])).map("".join))
def test_escaping_keeps_every_character_and_leaves_no_markup(text):
    assert unescape(escape(text)) == " ".join(text.split())
    assert not MARKUP.search(re.sub(r"\\.", " ", escape(text)))


@pytest.mark.parametrize("start", ["# big", "-# small", "> quote", "- list", "1. list", ">>> all"])
def test_no_line_starts_a_block(start):
    assert "\\" in escape(start)[:2]


@given(st.text(), st.integers(2, 50))
def test_clipping(text, limit):
    assert length(clip(text, limit)) <= limit


@pytest.mark.parametrize("text", NASTY)
async def test_every_text_field_in_every_message_that_shows_it(server, tmp_path, text):
    (tmp_path / "rows.txt").write_text(f"one {text}\n".replace("{0} {name}", "") * 2)
    await server(f"""
        /roll 1d6 [{re.sub(r"[][]", "", text)}] # {text}
        /roll 1d6+{text}
        /server content kind:monster name:M {text} stats:hp 5, ac 5
        /server content kind:monster
        /table import name:T {text} file:rows.txt
        /table roll name:T {text}
        /table list
        /rules topic:M {text}
        /rules topic:{text}
        /fight start
        /char create name:C {text}
        /char create name:C {text}
        /char create name:Bo stats:{text}
        /char set field:notes value:{text}
        /char set field:{text} value:{text}
        /char macro name:m {text} dice:1d4 # {text}
        /char macro
        /roll m {text}
        /char set field:K {text} value:2 resets:never
        /item add item:I {text} stats:damage 1d4, note {text}
        /item equip item:I {text}
        /char do ability:petition detail:{text}
        /char use name:C {text}
        /char sheet
        /char list
        /char export
        /fight join
        /party show
        /fight add monster:M {text} side:{text}
        /fight add monster:Wolf name:W {text}
        /fight begin first:party
        /fight effect target:everyone name:E {text} rounds:1
        /fight attack target:M say:{text} keep_turn:true
        /fight attack weapon:{text}
        /fight done say:{text}
        /fight act action:stunt say:{text} check:dex
        /fight harm target:party amount:1d1 # {text}
        /fight void target:C
        /undo
        /fight edit target:W name:X {text} side:S {text}
        /fight status
        wait 25h
        /turns
        /away until:{text}
        /char history
        /fight end
        /fight log
        /cast spell:{text}
        /char create name:D game:dark
        /cast spell:{text} dc:1
        /char retire name:C
        /char import file:{next(iter(server.transcript.files), "rows.txt")}
    """)
    messages = list(server.world.backend.messages[server.channel.id].values())
    texts = [
        part for m in messages for part in (m.content, *(embed.get("description", "") for embed in m.embeds))
    ]
    texts.append(server.transcript.files["fight-log.md"].read_text())
    assert sum(text in unescape(each) for each in texts) > 25
    for each in texts:
        outside_code = re.sub(r"`[^`\n]*`(?<!`tick`)", " ", re.sub(r"\\.", " ", each))
        assert not MARKUP.search(outside_code), each
    for request in server.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        if (body := body.get("data") or body).get("content"):
            assert not body["allowed_mentions"]["parse"] and not body["allowed_mentions"].get("roles")
    assert all(re.fullmatch(r"[a-z0-9.-]+", name) for name in server.transcript.files)
