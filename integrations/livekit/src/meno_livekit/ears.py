"""Gathers what the learner says into turns.

LiveKit ends a turn with the transcripts that it has so far. With a recogniser that does not stream, the last phrase
may still be on its way, and would become the answer to the next question. So a turn's words are taken from here.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterable, AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any

from livekit import rtc
from livekit.agents import APIConnectOptions, LanguageCode, stt, utils, vad

logger = logging.getLogger(__name__)
RECOGNITION = APIConnectOptions(max_retry=1, retry_interval=0.2, timeout=15)


@dataclass(frozen=True)
class Heard:
    text: str
    # None where the recogniser gives none.
    confidence: float | None
    began_at: float
    ended_at: float
    failed: bool = False


class Ears:
    def __init__(self, language: str, *, on_no_words: Callable[[Heard], None], caption: Callable[[str], None]) -> None:
        self._language = LanguageCode(language)
        self._on_no_words = on_no_words
        self._caption = caption
        self._phrases: list[Heard] = []
        # The text of the phrases that LiveKit has not been given.
        self._untold: list[str] = []
        self._speaking = False
        self._taking = False
        self._settled = asyncio.Event()
        self._settled.set()

    @property
    def busy(self) -> bool:
        return not self._settled.is_set()

    async def take(self) -> Heard | None:
        """Everything since the last turn, once the learner has stopped and all of it has been recognised."""
        self._taking = True
        try:
            await self._settled.wait()
        finally:
            self._taking = False
        return self._drain() if self._phrases else None

    async def overhear(self, events: AsyncIterable[stt.SpeechEvent]) -> AsyncIterator[stt.SpeechEvent]:
        """Passes on the events of a recogniser that streams."""
        async for event in events:
            if event.type == stt.SpeechEventType.FINAL_TRANSCRIPT and event.alternatives:
                best, now = event.alternatives[0], time.time()
                if best.text.strip():
                    self._phrases.append(_phrase(best, now - max(0, best.end_time - best.start_time), now))
            yield event

    async def listen(
        self, audio: AsyncIterable[rtc.AudioFrame], recognizer: stt.STT[Any], detector: vad.VAD
    ) -> AsyncIterator[stt.SpeechEvent]:
        """Cuts audio at its pauses, for a recogniser that does not stream."""
        voice = detector.stream()
        clips: list[tuple[vad.VADEvent, float]] = []
        has_clips = asyncio.Event()

        async def feed() -> None:
            async for frame in audio:
                voice.push_frame(frame)

        async def cut() -> None:
            async for event in voice:
                if event.type == vad.VADEventType.START_OF_SPEECH:
                    self._speaking = True
                    self._settled.clear()
                elif event.type == vad.VADEventType.END_OF_SPEECH:
                    self._speaking = False
                    clips.append((event, time.time() - event.silence_duration))
                    has_clips.set()

        tasks = [asyncio.create_task(feed()), asyncio.create_task(cut())]
        try:
            while await has_clips.wait():
                # Whatever piled up goes in one call, so that a slow recogniser does not fall further behind.
                batch = clips.copy()
                clips.clear()
                has_clips.clear()
                phrase = await _recognize(recognizer, batch)
                self._phrases.append(phrase)
                self._untold.append(phrase.text)
                if not self._speaking and not clips and (event := self._settle()):
                    yield event
        finally:
            self._settled.set()
            await utils.aio.cancel_and_wait(*tasks)
            await voice.aclose()

    def _settle(self) -> stt.SpeechEvent | None:
        text = " ".join(filter(None, self._untold))
        self._untold.clear()
        self._settled.set()
        if text and not self._taking:
            return stt.SpeechEvent(
                stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[stt.SpeechData(self._language, text)]
            )
        if text:
            self._caption(text)
        elif not any(phrase.text for phrase in self._phrases):
            self._on_no_words(self._drain())
        return None

    def _drain(self) -> Heard:
        phrases, self._phrases = self._phrases, []
        worded = [phrase for phrase in phrases if phrase.text]
        failed = any(phrase.failed for phrase in phrases)
        rated = [(phrase.confidence, len(phrase.text)) for phrase in worded if phrase.confidence is not None]
        mean = sum(value * weight for value, weight in rated) / sum(weight for _, weight in rated) if rated else None
        return Heard(
            text=" ".join(phrase.text for phrase in worded),
            # An answer with a piece missing is read back before it is judged.
            confidence=0 if failed else mean,
            began_at=phrases[0].began_at,
            ended_at=phrases[-1].ended_at,
            failed=failed,
        )


async def _recognize(recognizer: stt.STT[Any], clips: list[tuple[vad.VADEvent, float]]) -> Heard:
    (first, first_ended_at), (_, ended_at) = clips[0], clips[-1]
    began_at = first_ended_at - first.speech_duration
    audio = rtc.combine_audio_frames([frame for clip, _ in clips for frame in clip.frames])
    try:
        event = await recognizer.recognize(audio, conn_options=RECOGNITION)
    except Exception as error:
        logger.warning("recognition failed with %s", type(error).__name__)
        return Heard("", None, began_at, ended_at, failed=True)
    if not event.alternatives:
        return Heard("", None, began_at, ended_at)
    return _phrase(event.alternatives[0], began_at, ended_at)


def _phrase(data: stt.SpeechData, began_at: float, ended_at: float) -> Heard:
    # LiveKit's plugins give 0 for "unknown".
    return Heard(data.text.strip(), min(data.confidence, 1) if data.confidence > 0 else None, began_at, ended_at)
