"""A host's settings, from the environment or `.env`."""

import re
from pathlib import Path
from typing import Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.store.backups import KEPT_DAYS

NO_TOKEN = """\
Gritbot needs a bot token.
1. Open https://discord.com/developers/applications and press New Application.
2. On its Bot page, press Reset Token and copy it.
3. Put DISCORD_TOKEN=... in a file called .env in this folder, or in the environment.
To play without one: gritbot try"""
REFUSED_TOKEN = (
    "Discord refused DISCORD_TOKEN. Reset it on the Developer Portal's Bot page, and copy it again."
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GRITBOT_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data: Path = Field(default_factory=lambda: user_data_path("gritbot", appauthor=False))
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: str = ""
    backup_days: int = Field(default=KEPT_DAYS, ge=0)
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    log_format: Literal["json", "text"] | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def bot_token(self) -> str:
        return self.token.get_secret_value().strip() if self.token else ""

    @property
    def shards(self) -> tuple[int, ...]:
        """`0-3,8` is 0, 1, 2, 3 and 8. None means all."""
        spans = (part.partition("-") for part in self.shard_ids.replace(" ", "").split(",") if part)
        return tuple(
            sorted({shard for low, _, high in spans for shard in range(int(low), int(high or low) + 1)})
        )

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.data = self.data.expanduser()
        if self.shard_ids:
            if (
                not re.fullmatch(r"\d{1,5}(-\d{1,5})?(, ?\d{1,5}(-\d{1,5})?)*", self.shard_ids)
                or not self.shards
            ):
                raise ValueError("GRITBOT_SHARD_IDS is written like 0-3 or 0,2")
            if self.shards[-1] >= (self.shard_count or 0):
                raise ValueError("GRITBOT_SHARD_IDS needs a GRITBOT_SHARD_COUNT above its highest id")
        return self
