"""What the operator sets in the environment, and what Meno sets for each job."""

import json
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self


class SettingsError(ValueError):
    """Names the setting that is wrong, and never its value, which may be a secret."""


@dataclass(frozen=True)
class Provider:
    """A recogniser or a synthesiser."""

    # "local", the URL of an OpenAI-compatible API, or a LiveKit plugin's "module:class".
    source: str = "local"
    model: str = ""
    voice: str = ""
    key: str = field(default="", repr=False)
    options: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @property
    def is_local(self) -> bool:
        return self.source == "local"

    @property
    def is_url(self) -> bool:
        return self.source.startswith(("http://", "https://"))

    @classmethod
    def read(cls, env: Mapping[str, str], name: str) -> Self:
        provider = cls(
            source=env.get(name) or "local",
            model=env.get(f"{name}_MODEL", ""),
            voice=env.get(f"{name}_VOICE", ""),
            key=env.get(f"{name}_KEY", ""),
            options=_object(env.get(f"{name}_OPTIONS") or "{}", f"{name}_OPTIONS"),
        )
        if not provider.is_local and ":" not in provider.source:
            raise SettingsError(f'{name} must be "local", a URL, or a plugin such as livekit.plugins.deepgram:STT')
        if provider.is_url and not provider.model:
            raise SettingsError(f"{name} is a URL, so {name}_MODEL must name a model")
        return provider


@dataclass(frozen=True)
class Server:
    """Where Meno is."""

    address: str = "127.0.0.1:50051"
    tls_ca: str = ""
    tls_cert: str = ""
    tls_key: str = ""
    # How long a call is retried before the learner is told.
    patience: float = 20


@dataclass(frozen=True)
class Settings:
    server: Server = field(default_factory=Server)
    name: str = "meno"
    stt: Provider = field(default_factory=Provider)
    tts: Provider = field(default_factory=Provider)
    language: str = "en"
    models: Path = field(default_factory=lambda: _cache(os.environ) / "meno/speech")
    threads: int = 2
    ends_turns_by_meaning: bool = True
    # The seconds before each prompt in one silence, counted from the end of the one before.
    silences: tuple[float, ...] = (10, 20)
    rejoin_seconds: float = 60
    egress_s3: Mapping[str, Any] = field(default_factory=dict, repr=False)
    health_host: str = "127.0.0.1"
    health_port: int = 8081

    @classmethod
    def read(cls, env: Mapping[str, str] = os.environ) -> Self:
        def numbers(name: str, *default: float) -> tuple[float, ...]:
            return tuple(_positive(text, name) for text in env[name].split(",")) if env.get(name) else default

        def number(name: str, default: float) -> float:
            return _positive(env[name], name) if env.get(name) else default

        turns = env.get("MENO_AGENT_TURNS") or "meaning"
        if turns not in ("meaning", "pause"):
            raise SettingsError('MENO_AGENT_TURNS must be "meaning" or "pause"')
        return cls(
            server=Server(
                address=env.get("MENO_SERVER") or Server.address,
                tls_ca=_file(env, "MENO_TLS_CA"),
                tls_cert=_file(env, "MENO_TLS_CERT"),
                tls_key=_file(env, "MENO_TLS_KEY"),
                patience=number("MENO_AGENT_RETRY_SECONDS", Server.patience),
            ),
            name=env.get("MENO_AGENT_NAME") or cls.name,
            stt=Provider.read(env, "MENO_AGENT_STT"),
            tts=Provider.read(env, "MENO_AGENT_TTS"),
            language=env.get("MENO_AGENT_LANGUAGE") or cls.language,
            models=Path(env.get("MENO_AGENT_MODELS") or _cache(env) / "meno/speech"),
            threads=math.ceil(number("MENO_AGENT_THREADS", cls.threads)),
            ends_turns_by_meaning=turns == "meaning",
            silences=numbers("MENO_AGENT_SILENCE_SECONDS", *cls.silences),
            rejoin_seconds=number("MENO_AGENT_REJOIN_SECONDS", cls.rejoin_seconds),
            egress_s3=_object(env.get("MENO_AGENT_EGRESS_S3") or "{}", "MENO_AGENT_EGRESS_S3"),
            health_host=env.get("MENO_AGENT_HEALTH_HOST") or cls.health_host,
            health_port=math.ceil(number("MENO_AGENT_HEALTH_PORT", cls.health_port)),
        )


@dataclass(frozen=True)
class Job:
    """The metadata that CreateRoomToken writes into a room's token."""

    session_id: str
    token: str = field(default="", repr=False)
    # Set only where the tenant records.
    recording_prefix: str = ""

    @classmethod
    def parse(cls, metadata: str) -> Self:
        given = _object(metadata, "the job's metadata")
        values = {name: given.get(name, "") for name in ("session_id", "token", "recording_prefix")}
        if not values["session_id"] or not all(isinstance(value, str) for value in values.values()):
            raise SettingsError("the job's metadata needs a session_id: join with a token from CreateRoomToken")
        return cls(**values)


def _cache(env: Mapping[str, str]) -> Path:
    return Path(env.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def _file(env: Mapping[str, str], name: str) -> str:
    path = env.get(name, "")
    if path and not Path(path).is_file():
        raise SettingsError(f"{name} must name a file")
    return path


def _object(text: str, name: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise SettingsError(f"{name} must be a JSON object")
    return value


def _positive(text: str, name: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise SettingsError(f"{name} must be a number above zero")
    return value
