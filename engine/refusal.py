"""The one way to say no to a user."""


class Refusal(Exception):
    """Plain text that names the cause, with commands that would work. Nothing has changed."""

    def __init__(self, reason: str, *examples: str) -> None:
        super().__init__(reason, *examples)
        self.reason = reason
        self.examples = examples

    def __str__(self) -> str:
        return self.reason


class OutOfTurn(Refusal):
    """The action may be fine, but not yet: it can be queued."""
