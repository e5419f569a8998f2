"""Whisper on this machine's processor, through faster-whisper."""

import asyncio
import io
from collections.abc import Sequence
from pathlib import Path

from .recognizer import Recognizer, Segment

SAMPLE_RATE = 16_000
# Well over what anyone says. On noise Whisper can repeat itself, and would take seconds to reach its own limit.
TOKENS_A_SECOND = 10
MOST_TOKENS = 220


class Whisper:
    def __init__(self, folder: Path, threads: int) -> None:
        # Imported here, so that an agent with another recogniser does not load it.
        from faster_whisper import WhisperModel

        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)

    def transcribe(self, recording: bytes, language: str, prompt: str) -> list[Segment]:
        """Blocks. The recording is a whole file, in any format that FFmpeg reads."""
        from faster_whisper import decode_audio

        samples = decode_audio(io.BytesIO(recording), SAMPLE_RATE)
        segments, _ = self._model.transcribe(
            samples,
            language=language,
            initial_prompt=prompt or None,
            beam_size=1,
            # Trying again at random would hide a doubt that Meno should hear of.
            temperature=0,
            condition_on_previous_text=False,
            without_timestamps=True,
            max_new_tokens=min(MOST_TOKENS, TOKENS_A_SECOND * (1 + len(samples) // SAMPLE_RATE)),
        )
        return [Segment(segment.text, segment.avg_logprob, segment.no_speech_prob) for segment in segments]


class WhisperRecognizer(Recognizer):
    def __init__(self, whisper: Whisper, language: str) -> None:
        super().__init__(language)
        self._whisper = whisper

    async def transcribe(self, wav: bytes, prompt: str, seconds_allowed: float) -> Sequence[Segment]:
        # A thread cannot be stopped, and the limit on tokens bounds its time.
        return await asyncio.to_thread(self._whisper.transcribe, wav, self.language, prompt)
