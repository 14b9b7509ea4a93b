"""What can go wrong with a file, in words for the member who met it."""

from engine.refusal import Refusal


class StoreError(Refusal):
    """The host should hear of these too."""


class NotSaved(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "That was not saved, and nothing has changed: the bot cannot write to its disk, "
            "which may be full or read-only. Tell whoever hosts the bot."
        )


class Damaged(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "This server's data file is damaged, so the bot has left it untouched. "
            "Whoever hosts the bot can restore it from a backup."
        )


class TooNew(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "This server's data was saved by a newer Gritbot, so this one has left it untouched. "
            "Whoever hosts the bot needs to upgrade it."
        )


class NotUpgraded(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "This server's data could not be upgraded, and is as it was. Tell whoever hosts the bot."
        )


class Stopping(Refusal):
    def __init__(self) -> None:
        super().__init__("The bot is restarting, and nothing has changed. Try again in a moment.")


class AlreadyDone(Exception):
    """The journal already has this key: Discord delivered an interaction twice."""


def explain(error: BaseException) -> StoreError:
    cause = getattr(error, "orig", None) or error
    name = getattr(cause, "sqlite_errorname", "")
    damaged = name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or name == "SQLITE_ERROR"
    return Damaged() if damaged else NotSaved()
