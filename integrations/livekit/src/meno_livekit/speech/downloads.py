"""Finds the local models, and downloads them the first time. After that nothing here uses the network."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from ..settings import Settings, SettingsError

WHISPER = "openai/whisper-base"
PIPER_VOICES = "rhasspy/piper-voices"
PIPER_VOICE = "en_US-ljspeech-medium"


def whisper(settings: Settings) -> Path:
    """A folder for faster-whisper, from a folder or a hub's model in either its format or that of Transformers."""
    name = settings.stt.model or WHISPER
    if Path(name, "model.bin").is_file():
        return Path(name)

    def make(target: Path, scratch: Path) -> None:
        from .whisper_conversion import convert

        wanted = ["*.json", "vocabulary.txt", "model.bin", "model.safetensors"]
        source = Path(name) if Path(name).is_dir() else _download(name, wanted, scratch)
        if (source / "model.bin").is_file():
            shutil.copytree(source, target, dirs_exist_ok=True)
        else:
            convert(source, target)

    return _kept(settings.models, name, make)


def piper_voice(settings: Settings) -> Path:
    """A voice's .onnx file, which has its .onnx.json beside it."""
    name = settings.tts.voice or PIPER_VOICE
    if Path(name).is_file():
        return Path(name)
    parts = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)
    if not parts:
        raise SettingsError(f"MENO_AGENT_TTS_VOICE must be an .onnx file, or a Piper voice such as {PIPER_VOICE}")
    locale, language, speaker, quality = parts.groups()

    def make(target: Path, scratch: Path) -> None:
        files = [f"{language}/{locale}/{speaker}/{quality}/{name}{suffix}" for suffix in (".onnx", ".onnx.json")]
        source = _download(PIPER_VOICES, files, scratch)
        for file in files:
            shutil.copy(source / file, target)

    return _kept(settings.models, name, make) / f"{name}.onnx"


def _download(repository: str, patterns: list[str], folder: Path) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, allow_patterns=patterns, local_dir=folder))
    except Exception as error:
        raise OSError(f"{repository} could not be downloaded: {error}") from error


def _kept(models: Path, name: str, make: Callable[[Path, Path], None]) -> Path:
    """Makes a model's folder if it is missing. It appears whole or not at all."""
    folder = models / re.sub(r"[^\w.-]", "--", name)
    if not folder.is_dir():
        models.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=models) as scratch:
            made = Path(scratch, "made")
            made.mkdir()
            make(made, Path(scratch, "download"))
            # Another process may have been quicker.
            if not folder.is_dir():
                made.rename(folder)
    return folder
