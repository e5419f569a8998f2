"""What Whisper has in common wherever it runs: a prompt of terms, and a confidence from its segments."""

import math
import sys
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Never

from livekit import rtc
from livekit.agents import NOT_GIVEN, APIConnectOptions, LanguageCode, NotGivenOr, stt, utils


@dataclass(frozen=True)
class Segment:
    text: str
    avg_logprob: float | None = None
    no_speech_prob: float = 0


class Recognizer(stt.STT[Never]):
    def __init__(self, language: str) -> None:
        super().__init__(capabilities=stt.STTCapabilities(streaming=False, interim_results=False))
        self.language = language
        self.vocabulary: list[str] = []

    @abstractmethod
    async def transcribe(self, wav: bytes, prompt: str, seconds_allowed: float) -> Sequence[Segment]: ...

    async def _recognize_impl(
        self, buffer: utils.AudioBuffer, *, language: NotGivenOr[str] = NOT_GIVEN, conn_options: APIConnectOptions
    ) -> stt.SpeechEvent:
        wav = rtc.combine_audio_frames(buffer).to_wav_bytes()
        segments = await self.transcribe(wav, ", ".join(self.vocabulary), conn_options.timeout)
        text = " ".join(segment.text.strip() for segment in segments).strip()
        data = stt.SpeechData(LanguageCode(self.language), text, confidence=confidence(segments))
        return stt.SpeechEvent(stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[data])


def confidence(segments: Sequence[Segment]) -> float:
    """The mean over segments, by their length. As everywhere in LiveKit, 0 means that there is none."""
    rated = [
        (math.exp(segment.avg_logprob) * (1 - segment.no_speech_prob), len(segment.text))
        for segment in segments
        if segment.avg_logprob is not None and segment.text
    ]
    if not rated:
        return 0
    mean = sum(value * weight for value, weight in rated) / sum(weight for _, weight in rated)
    return max(mean, sys.float_info.epsilon)
