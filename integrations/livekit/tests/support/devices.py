"""A microphone and a loudspeaker that run in real time, in place of a room's."""

import asyncio
import io
import time
from collections import deque

import av
import numpy as np
from livekit import rtc
from livekit.agents.voice.io import AudioInput, AudioOutput, AudioOutputCapabilities

RATE = 16_000
FRAME = 320
TICK = FRAME / RATE


def decode(recording):
    """A file's samples, at RATE."""
    resampler = av.AudioResampler("s16", "mono", RATE)
    with av.open(io.BytesIO(recording)) as file:
        frames = [out for frame in (*file.decode(audio=0), None) for out in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def encode(samples, container="wav", codec="pcm_s16le"):
    frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
    frame.sample_rate = RATE
    buffer = io.BytesIO()
    with av.open(buffer, "w", format=container) as file:
        stream = file.add_stream(codec, rate=RATE, layout="mono")
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return buffer.getvalue()


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.int16)


def noise(seconds):
    return np.random.default_rng(0).normal(0, 3000, int(seconds * RATE)).astype(np.int16)


class Microphone(AudioInput):
    def __init__(self):
        super().__init__(label="microphone")
        self._frames = deque()
        self._due = None
        # When the last frame of speech was given out.
        self.stopped_at = None

    async def play(self, samples):
        self._frames.extend(np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME))
        while self._frames:  # noqa: ASYNC110
            await asyncio.sleep(TICK)

    async def __anext__(self):
        self._due = (self._due or time.monotonic()) + TICK
        await asyncio.sleep(self._due - time.monotonic())
        if not self._frames:
            return rtc.AudioFrame(silence(TICK).tobytes(), RATE, 1, FRAME)
        self.stopped_at = time.monotonic()
        return rtc.AudioFrame(self._frames.popleft().tobytes(), RATE, 1, FRAME)


class Loudspeaker(AudioOutput):
    """With `hurried` set, it plays everything at once."""

    def __init__(self):
        super().__init__(label="loudspeaker", capabilities=AudioOutputCapabilities(pause=True), sample_rate=RATE)
        self.hurried = True
        # The samples of each reply, and when it began.
        self.replies = []
        self.started_at = None
        self.position = 0.0
        self._playing = None
        self._paused = self._flushed = self._cleared = False

    async def capture_frame(self, frame):
        await super().capture_frame(frame)
        if not self._playing:
            self.replies.append(bytearray())
            self.started_at, self.position = time.monotonic(), 0.0
            self._flushed = self._cleared = False
            self._playing = asyncio.create_task(self._play())
            self.on_playback_started(created_at=time.time())
        self.replies[-1] += frame.data.tobytes()

    async def _play(self):
        while not self._cleared:
            length = len(self.replies[-1]) / 2 / RATE
            if not self._paused:
                self.position = length if self.hurried else min(length, self.position + TICK)
            if self._flushed and self.position == length:
                break
            await asyncio.sleep(TICK)
        self._playing = None
        self.on_playback_finished(playback_position=self.position, interrupted=self._cleared)

    def flush(self):
        super().flush()
        self._flushed = True

    def clear_buffer(self):
        self._cleared = True

    def pause(self):
        self._paused = True

    def resume(self):
        self._paused = False
