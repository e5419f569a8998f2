"""Recognisers and synthesisers, as the settings name them."""

import importlib
from collections.abc import Sequence
from typing import Any

from livekit.agents import AgentSession, stt, tts

from ..settings import Provider, Settings, SettingsError
from . import downloads
from .openai_compatible import RemoteRecognizer, RemoteSynthesizer
from .piper import Piper, PiperSynthesizer
from .recognizer import Recognizer
from .whisper import Whisper, WhisperRecognizer


def recognizer(settings: Settings) -> stt.STT[Any]:
    if settings.stt.is_local:
        return WhisperRecognizer(Whisper(downloads.whisper(settings), settings.threads), settings.language)
    if settings.stt.is_url:
        return RemoteRecognizer(settings.stt, settings.language)
    made = _from_plugin(settings.stt)
    if not isinstance(made, stt.STT):
        raise SettingsError(f"{settings.stt.source} is not a LiveKit recogniser")
    return made


def synthesizer(settings: Settings) -> tts.TTS[Any]:
    if settings.tts.is_local:
        return PiperSynthesizer(Piper(downloads.piper_voice(settings), settings.tts.options))
    if settings.tts.is_url:
        return RemoteSynthesizer(settings.tts)
    made = _from_plugin(settings.tts)
    if not isinstance(made, tts.TTS):
        raise SettingsError(f"{settings.tts.source} is not a LiveKit synthesiser")
    return made


def fetch(settings: Settings) -> None:
    if settings.stt.is_local:
        downloads.whisper(settings)
    if settings.tts.is_local:
        downloads.piper_voice(settings)


def expect(session: AgentSession[Any], vocabulary: Sequence[str]) -> None:
    """Tells the session's recogniser which terms to expect, if it can be told."""
    if isinstance(session.stt, Recognizer):
        session.stt.vocabulary = list(vocabulary)
    elif session.stt and session.stt.capabilities.keyterms:
        session.update_options(keyterms=list(vocabulary))


def _from_plugin(provider: Provider) -> object:
    module, _, name = provider.source.partition(":")
    try:
        return getattr(importlib.import_module(module), name)(**provider.options)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise SettingsError(f"{provider.source} could not be made: {error}") from error
