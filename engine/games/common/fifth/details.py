"""What these games remember about an effect, an offer or a blow."""

from engine.model.creature import Detail


class Inflicted(Detail, frozen=True):
    """A condition from a stat block. With a `save_dc`, its bearer saves again as each turn ends."""

    escape_dc: int = 0
    rounds: int = 0
    save_dc: int = 0
    save_ability: str = ""


class KnockedDown(Detail, frozen=True):
    """Prone through no choice of its own or ruling of the GM's, so that it gets up unasked."""


class Hiding(Detail, frozen=True):
    roll: int
    observers: tuple[int, ...]  # those whom the roll beat


class TypedDamage(Detail, frozen=True):
    """A blow before resistances. `prepare` reads it and takes it off, so it is never stored."""

    by_type: tuple[tuple[str, int], ...]
    qualities: tuple[str, ...] = ()


STORED = (Inflicted, KnockedDown, Hiding)
