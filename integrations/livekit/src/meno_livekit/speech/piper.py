"""Piper, which is under the GPL and so runs as a program of its own: a line of text in, a WAV file out."""

import asyncio
import contextlib
import io
import json
import os
import re
import shutil
import sysconfig
import tempfile
import wave
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Never

from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, APIConnectionError, APIConnectOptions, tts, utils

from ..settings import SettingsError

WRITTEN = re.compile(rb"Wrote (.+\.wav)\s*$")


class Piper:
    def __init__(self, voice: Path, flags: Mapping[str, object]) -> None:
        program = shutil.which("piper", path=sysconfig.get_path("scripts")) or shutil.which("piper")
        if not program:
            raise SettingsError("the local synthesiser needs the program piper: pip install piper-tts")
        self.sample_rate: int = json.loads(Path(f"{voice}.json").read_bytes())["audio"]["sample_rate"]
        self._command = [program, "--model", str(voice), *(f"--{name}={value}" for name, value in flags.items())]
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()

    async def say(self, text: str, seconds_allowed: float) -> bytes:
        """A WAV file."""
        # An exchange that was dropped halfway would leave its file as the answer to the next.
        exchange = asyncio.ensure_future(self._exchange(" ".join(text.split()), seconds_allowed))
        exchange.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(exchange)

    async def aclose(self) -> None:
        async with self._one_at_a_time:
            await self._stop()

    async def _exchange(self, line: str, seconds_allowed: float) -> bytes:
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(seconds_allowed):
                    return await asyncio.to_thread(_consume, await self._write(line))
            except OSError:
                await self._stop()
                raise

    async def _write(self, line: str) -> Path:
        if not self._process:
            self._folder = tempfile.TemporaryDirectory(prefix="meno-piper-")
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                *("--output-dir", self._folder.name),
                stdin=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                env={**os.environ, "PYTHONUTF8": "1"},
            )
        if self._process.stdin and self._process.stderr:
            self._process.stdin.write(f"{line}\n".encode())
            async for logged in self._process.stderr:
                if written := WRITTEN.search(logged):
                    return Path(os.fsdecode(written[1]))
        raise OSError(f"piper ended with status {await self._process.wait()}")

    async def _stop(self) -> None:
        if self._process:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
            await self._process.communicate()
        if self._folder:
            self._folder.cleanup()
        self._process = self._folder = None


def _consume(file: Path) -> bytes:
    data = file.read_bytes()
    file.unlink()
    return data


class PiperSynthesizer(tts.TTS[Never]):
    def __init__(self, piper: Piper) -> None:
        super().__init__(
            capabilities=tts.TTSCapabilities(streaming=False), sample_rate=piper.sample_rate, num_channels=1
        )
        self._piper = piper
        self._warming: asyncio.Future[Any] | None = None

    def prewarm(self) -> None:
        # A fault will show again in the first reply, where it is handled.
        self._warming = self._warming or asyncio.gather(self._piper.say("Hello.", 60), return_exceptions=True)

    def synthesize(
        self, text: str, *, conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS
    ) -> tts.ChunkedStream:
        return _Sentence(self, self._piper, text, conn_options)

    async def aclose(self) -> None:
        await self._piper.aclose()


class _Sentence(tts.ChunkedStream):
    def __init__(self, synthesizer: tts.TTS[Any], piper: Piper, text: str, options: APIConnectOptions) -> None:
        super().__init__(tts=synthesizer, input_text=text, conn_options=options)
        self._piper = piper

    async def _run(self, output_emitter: tts.AudioEmitter) -> None:
        try:
            audio = await self._piper.say(self.input_text, self._conn_options.timeout)
        except OSError as error:
            raise APIConnectionError(f"piper failed: {error!r}") from None
        with wave.open(io.BytesIO(audio)) as file:
            output_emitter.initialize(
                request_id=utils.shortuuid(), sample_rate=file.getframerate(), num_channels=1, mime_type="audio/pcm"
            )
            output_emitter.push(file.readframes(file.getnframes()))
