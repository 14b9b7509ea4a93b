"""The one way to say no to a user."""

from engine.mentions import for_the_gm


class Refusal(Exception):
    """Plain text that names the cause, with commands that would work. Nothing has changed."""

    def __init__(self, reason: str, *examples: str) -> None:
        super().__init__(reason, *examples)
        # It goes only to whoever asked, who can name no creature that is hidden from them.
        self.reason = for_the_gm(reason)
        self.examples = tuple(map(for_the_gm, examples))
        self.as_event = reason  # with its mentions, for telling everyone why something did not happen

    def __str__(self) -> str:
        return self.reason


class OutOfTurn(Refusal):
    """The action may be fine, but not yet: it can be queued."""
