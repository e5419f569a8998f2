"""Joins LiveKit's pipeline to a conversation: hears turns, says lines, and notices silence and interruption."""

import asyncio
import logging
import time
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from livekit import rtc
from livekit.agents import Agent, ModelSettings, SpeechCreatedEvent, UserInputTranscribedEvent, llm, stt
from livekit.agents.voice import SpeechHandle
from livekit.agents.voice.io import PlaybackFinishedEvent

from meno.v1.session_pb2 import MOVE_SUPPORT, Speech

from .client import milliseconds
from .conversation import Conversation, Line
from .ears import Ears, Heard
from .recording import Recorder
from .settings import Settings
from .silence import SilenceTimer
from .speech import expect

logger = logging.getLogger(__name__)
T = TypeVar("T")


class MenoAgent(Agent):
    def __init__(
        self,
        conversation: Conversation,
        settings: Settings,
        show: Callable[[str], Coroutine[Any, Any, object]],
        recorder: Recorder | None = None,
    ) -> None:
        """`show` puts text in front of the learner, as in the room's chat."""
        super().__init__(instructions="")
        self._conversation = conversation
        self._show = show
        self._recorder = recorder
        self._ears = Ears(settings.language, on_no_words=self._on_no_words, caption=self._caption)
        self._silence = SilenceTimer(settings.silences, self._on_silence)
        self._present = True
        self._tasks: set[asyncio.Task[Any]] = set()
        # The newest turn, under its message's id, and the speech that LiveKit made for its reply.
        self._turn: tuple[str, asyncio.Task[Line]] | None = None
        self._reply_speech: SpeechHandle | None = None
        # The line that is being said; when the last one ended, and how much of it was played.
        self._line: Line | None = None
        self._quiet_since = time.time()
        self._played_seconds = 0.0

    async def on_enter(self) -> None:
        self.session.on("speech_created", self._on_speech_created)
        self.session.on("agent_state_changed", self._on_agent_state)
        self.session.on("user_state_changed", self._watch_for_silence)
        self.session.on("user_transcription_timeout", self._on_transcript_overdue)
        if self.session.output.audio:
            self.session.output.audio.on("playback_finished", self._on_played)
        self.learner_joined()

    async def on_exit(self) -> None:
        self._present = False
        self._silence.stop()
        # A turn that the learner finished is stored, even though nobody will hear the reply.
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def learner_joined(self) -> None:
        self._present = True
        self._silence.reset()
        self._spawn(self._say(self._conversation.last_line()))

    def learner_left(self) -> None:
        self._present = False
        self._silence.stop()
        self.session.interrupt()

    def stt_node(
        self, audio: AsyncIterable[rtc.AudioFrame], model_settings: ModelSettings
    ) -> AsyncIterable[stt.SpeechEvent]:
        recognizer, detector = self.session.stt, self.session.vad
        if recognizer and detector and not recognizer.capabilities.streaming:
            return self._ears.listen(audio, recognizer, detector)
        return self._ears.overhear(Agent.default.stt_node(self, audio, model_settings))

    async def on_user_turn_completed(self, turn_ctx: llm.ChatContext, new_message: llm.ChatMessage) -> None:
        # The turn is sent from here because LiveKit never cancels this hook, as it may llm_node.
        if heard := await self._ears.take():
            new_message.content = [heard.text]
            self._turn = new_message.id, self._submit(self._speech(heard), heard.began_at)
        else:
            # These words went with the turn before, whose reply they have now cut short.
            self._turn = new_message.id, self._spawn(self._conversation.last_line())

    async def llm_node(
        self, chat_ctx: llm.ChatContext, tools: list[llm.Tool], model_settings: ModelSettings
    ) -> AsyncIterator[str]:
        speech = self._reply_speech
        message = next(message for message in reversed(chat_ctx.messages()) if message.role == "user")
        if not self._turn or self._turn[0] != message.id:
            self._turn = message.id, self._submit(message.raw_text_content or "", time.time())
        line = await asyncio.shield(self._turn[1])
        if speech and self._present:
            self._follow(speech, line)
            yield line.spoken

    async def tts_node(self, text: AsyncIterable[str], model_settings: ModelSettings) -> AsyncIterator[rtc.AudioFrame]:
        try:
            async for frame in Agent.default.tts_node(self, text, model_settings):
                yield frame
        except Exception as error:
            logger.warning("synthesis failed with %s, so the reply is sent as text", type(error).__name__)
            if line := self._line:
                self._conversation.began(line)
                await self._show(line.text)

    def _speech(self, heard: Heard) -> Speech:
        return Speech(
            transcript=heard.text,
            confidence=heard.confidence,
            duration_ms=milliseconds(heard.ended_at - heard.began_at),
            delay_ms=milliseconds(heard.began_at - self._quiet_since),
        )

    def _submit(self, said: str | Speech, began_at: float) -> asyncio.Task[Line]:
        self._silence.reset()
        answer = self._conversation.answer(said, began_at)

        async def turn() -> Line:
            line = await answer
            # It may be talked over, and a helpline's number is easier to read.
            if MOVE_SUPPORT in line.moves:
                self._spawn(self._show(line.text))
            return line

        return self._spawn(turn())

    async def _say(self, coming: Awaitable[Line | None]) -> None:
        """Says a line that is not the reply to a turn of LiveKit's, unless the learner has taken one meanwhile."""
        turn = self._turn
        line = await coming
        if line and self._present and self._turn is turn:
            self._follow(self.session.say(line.spoken), line)

    def _follow(self, speech: SpeechHandle, line: Line) -> None:
        self._line = line
        if line.session:
            expect(self.session, line.session.prompt.vocabulary)
        speech.add_done_callback(lambda _: self._on_said(speech, line))

    def _on_said(self, speech: SpeechHandle, line: Line) -> None:
        self._quiet_since = time.time()
        if line.is_last:
            self.session.shutdown()
        elif speech.interrupted:
            said = [item for item in speech.chat_items if item.type == "message" and item.role == "assistant"]
            heard = "".join(message.text_content or "" for message in said)
            self._spawn(self._conversation.interrupted(line, heard, self._played_seconds if heard else 0))
        elif self._recorder and line.session and line.session.recording_announced:
            self._spawn(self._recorder.start())
        self._watch_for_silence()

    def _on_speech_created(self, event: SpeechCreatedEvent) -> None:
        self._silence.stop()
        if event.source == "generate_reply":
            self._reply_speech = event.speech_handle

    def _on_played(self, event: PlaybackFinishedEvent) -> None:
        self._played_seconds = event.playback_position

    def _on_agent_state(self, _: object) -> None:
        if self.session.agent_state == "speaking" and self._line:
            self._conversation.began(self._line)
        self._watch_for_silence()

    def _watch_for_silence(self, _: object = None) -> None:
        if self._present and self.session.agent_state == "listening" and self.session.user_state != "speaking":
            self._silence.start()
        else:
            self._silence.stop()

    def _on_silence(self, seconds: float) -> None:
        if not self._ears.busy:
            self._spawn(self._say(self._conversation.silence(seconds)))

    def _on_no_words(self, heard: Heard) -> None:
        # A cough over a reply is no answer: LiveKit takes the reply up again.
        if heard.failed or not self.session.current_speech:
            self._spawn(self._say(self._submit(self._speech(heard), heard.began_at)))

    def _on_transcript_overdue(self, _: object) -> None:
        if self.session.stt and self.session.stt.capabilities.streaming:
            now = time.time()
            self._on_no_words(Heard("", None, now, now))

    def _caption(self, text: str) -> None:
        self.session.emit("user_input_transcribed", UserInputTranscribedEvent(transcript=text, is_final=True))

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
