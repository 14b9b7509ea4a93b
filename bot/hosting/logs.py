"""Logs: one JSON object a line, or plain text on a terminal. No secret reaches either."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

_CONTEXT = ("guild", "channel", "command")
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class Formatter(logging.Formatter):
    def __init__(self, token: str, *, as_json: bool) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._token, self._as_json = token, as_json

    def format(self, record: logging.LogRecord) -> str:
        context = {name: str(value) for name in _CONTEXT if (value := getattr(record, name, None))}
        line = super().format(record) + "".join(f" {name}={value}" for name, value in context.items())
        if self._as_json:
            time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
            fields = {
                "time": time,
                "level": record.levelname.lower(),
                "logger": record.name,
                "message": record.message,
            }
            line = json.dumps(fields | context | ({"error": record.exc_text} if record.exc_text else {}))
        return _INTERACTION_TOKEN.sub(r"\1[token]", line.replace(self._token, "[token]"))


def set_up(token: str, log_format: str | None, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        Formatter(token, as_json=log_format == "json" if log_format else not sys.stderr.isatty())
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("bot").setLevel(level.upper())
    # The library's debug lines hold whole messages.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLogger("bot").level))
