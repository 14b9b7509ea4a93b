import pytest

from bot.views import control_ids as ids

# As the first release wrote them, on messages that are still in people's channels.
RELEASED = {
    "g:attack:41:0:7": ids.Attack(41, 0, 7),
    "g:act:41:3:0:hang back": ids.Act(41, 3, 0, "hang back"),
    "g:do:41:3:0:second wind": ids.UseAbility(41, 3, 0, "second wind"),
    "g:done:41:3": ids.Done(41, 3),
    "g:monsters:41": ids.PlayMonsters(41),
    "g:menu:acts": ids.MoveMenu("acts"),
    "g:take:3:52": ids.TakeOffer(3, 52),
    "g:choices": ids.MonstersChoices(),
    "g:queue:53": ids.QueueMove(53),
    "g:withdraw:3": ids.Withdraw(3),
    "g:join:2": ids.Join(2),
    "g:begin:2:": ids.Begin(2, ""),
    "g:begin:2:sides": ids.Begin(2, "sides"),
    "g:resume:2": ids.Resume(2),
    "g:end:2:41": ids.EndFight(2, 41),
    "g:back:2": ids.ComeBack(2),
    "g:choose:3:Oddity: 2": ids.CreationMenu(3, "Oddity: 2"),
    "g:page:3": ids.OtherCreationMenus(3),
    "g:ready:3": ids.Ready(3),
    "g:erase:1234567890123456789:1767225600": ids.EraseMember(1234567890123456789, 1767225600),
    "g:help": ids.HelpMenu(),
}


@pytest.mark.parametrize(("custom_id", "control"), RELEASED.items())
def test_a_released_id_is_read_and_written_as_it_was(custom_id, control):
    assert control.id == custom_id and ids.read_value(custom_id.removeprefix("g:")) == control


@pytest.mark.parametrize("value", ["", "fly:1", "attack:1:2", "attack:1:2:x", "done:1:2:3"])
def test_an_id_of_another_version_is_not_guessed_at(value):
    assert ids.read_value(value) is None


def test_no_two_controls_share_a_verb():
    verbs = [kind.verb for kind in ids.Control.__subclasses__()]
    assert len(verbs) == len(set(verbs))
