"""One job of the agent: the real AgentSession, with devices in place of a room."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

from livekit.agents.voice.transcription import TranscriptSynchronizer

from meno_livekit.agent import MenoAgent
from meno_livekit.client import Client
from meno_livekit.conversation import Conversation
from meno_livekit.pipeline import new_session
from meno_livekit.settings import Server, Settings

from .devices import Loudspeaker, Microphone
from .meno import PATIENCE, until


def settings_for(address, *, patience=PATIENCE, **changes):
    """No silence is noticed unless a test asks for it, since a busy machine would make some."""
    return replace(Settings(server=Server(address, patience=patience), silences=(), threads=1), **changes)


class Call:
    def __init__(self, settings, client, recognizer, synthesizer, recorder):
        # What the agent has said, to its end or not, and what it has sent to the chat.
        self.said, self.shown = [], []
        self.closed = False
        self.microphone, self.loudspeaker = Microphone(), Loudspeaker()
        self.agent = MenoAgent(Conversation(client), settings, self._show, recorder)
        self.session = new_session(settings, recognizer, synthesizer)
        self.session.on("conversation_item_added", self._on_item)
        self.session.on("close", lambda _: setattr(self, "closed", True))
        if recognizer:
            self.session.input.audio = self.microphone
        # As a room does, to tell which words had been played.
        self.synchronizer = TranscriptSynchronizer(next_in_chain_audio=self.loudspeaker, next_in_chain_text=None)
        if synthesizer:
            self.session.output.audio = self.synchronizer.audio_output
            self.session.output.transcription = self.synchronizer.text_output

    async def _show(self, text):
        self.shown.append(text)

    def _on_item(self, event):
        if event.item.type == "message" and event.item.role == "assistant":
            self.said.append(event.item)

    async def line(self, after):
        """The first line to be said to its end, after that many."""

        def finished():
            return [message.text_content.strip() for message in self.said[after:] if not message.interrupted]

        await until(lambda: finished() and (self.closed or not self.session.current_speech))
        return finished()[0]

    async def greeting(self):
        return await self.line(0)

    async def type(self, text):
        """As a room's chat does."""
        before = len(self.said)
        await self.session.interrupt()
        self.session.generate_reply(user_input=text)
        return await self.line(before)

    async def speak(self, samples):
        before = len(self.said)
        await self.microphone.play(samples)
        return await self.line(before)


@asynccontextmanager
async def calling(settings, job, *, recognizer=None, synthesizer=None, recorder=None, client=None, hurried=True):
    """`recorder` makes one from the client."""
    client = client or Client(settings.server, job)
    call = Call(settings, client, recognizer, synthesizer, recorder and recorder(client))
    call.loudspeaker.hurried = hurried
    await call.session.start(call.agent, record=False)
    try:
        yield call
    finally:
        await call.session.aclose()
        await asyncio.gather(call.synchronizer.aclose(), client.aclose())
