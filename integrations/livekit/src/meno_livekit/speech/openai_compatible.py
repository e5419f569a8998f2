"""Recognition and synthesis by any server with OpenAI's audio endpoints."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Never

import openai
from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    APIConnectionError,
    APIConnectOptions,
    APIStatusError,
    tts,
    utils,
)

from ..settings import Provider
from .recognizer import Recognizer, Segment

SAMPLE_RATE = 24_000


def _connect(provider: Provider) -> openai.AsyncOpenAI:
    # Given no key, the library would send OPENAI_API_KEY to whichever server this is.
    return openai.AsyncOpenAI(base_url=provider.source, api_key=provider.key or "none", max_retries=0)


@contextmanager
def _as_livekit_errors() -> Iterator[None]:
    """LiveKit retries these, and logs them. A server's own message may quote the learner, so it is left out."""
    try:
        yield
    except openai.APIStatusError as error:
        raise APIStatusError("the speech server refused", status_code=error.status_code) from None
    except openai.APIError:
        raise APIConnectionError("the speech server did not answer") from None


class RemoteRecognizer(Recognizer):
    def __init__(self, provider: Provider, language: str) -> None:
        super().__init__(language)
        self._client = _connect(provider)
        # Only verbose_json has confidences, but some models refuse it.
        self._options = {"model": provider.model, "response_format": "verbose_json", **provider.options}

    async def transcribe(self, wav: bytes, prompt: str, seconds_allowed: float) -> Sequence[Segment]:
        with _as_livekit_errors():
            result = await self._client.audio.transcriptions.create(
                file=("speech.wav", wav, "audio/wav"),
                language=self.language,
                prompt=prompt or openai.omit,
                timeout=seconds_allowed,
                **self._options,
            )
        parts = getattr(result, "segments", None) or []
        return [Segment(part.text, part.avg_logprob, part.no_speech_prob or 0) for part in parts] or [
            Segment(result.text)
        ]

    async def aclose(self) -> None:
        await self._client.close()


class RemoteSynthesizer(tts.TTS[Never]):
    def __init__(self, provider: Provider) -> None:
        super().__init__(capabilities=tts.TTSCapabilities(streaming=False), sample_rate=SAMPLE_RATE, num_channels=1)
        self._client = _connect(provider)
        self._provider = provider

    def synthesize(
        self, text: str, *, conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS
    ) -> tts.ChunkedStream:
        return _Sentence(self, text, conn_options)

    async def speak(self, text: str, emitter: tts.AudioEmitter, seconds_allowed: float) -> None:
        request = self._client.audio.speech.with_streaming_response.create(
            input=text,
            model=self._provider.model,
            voice=self._provider.voice or "alloy",
            response_format="wav",
            timeout=seconds_allowed,
            extra_body=self._provider.options,
        )
        with _as_livekit_errors():
            async with request as response:
                emitter.initialize(
                    request_id=utils.shortuuid(), sample_rate=SAMPLE_RATE, num_channels=1, mime_type="audio/wav"
                )
                async for chunk in response.iter_bytes():
                    emitter.push(chunk)

    async def aclose(self) -> None:
        await self._client.close()


class _Sentence(tts.ChunkedStream):
    def __init__(self, synthesizer: RemoteSynthesizer, text: str, options: APIConnectOptions) -> None:
        super().__init__(tts=synthesizer, input_text=text, conn_options=options)
        self._synthesizer = synthesizer

    async def _run(self, output_emitter: tts.AudioEmitter) -> None:
        await self._synthesizer.speak(self.input_text, output_emitter, self._conn_options.timeout)
