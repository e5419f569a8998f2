"""Everything that a spoken test or a benchmark needs: the local models, a learner's voice, and Meno with both."""

import asyncio
import tempfile
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from meno_livekit.settings import Provider, Settings
from meno_livekit.speech import downloads
from meno_livekit.speech.piper import Piper, PiperSynthesizer
from meno_livekit.speech.whisper import Whisper, WhisperRecognizer

from .call import calling, settings_for
from .devices import decode
from .faults import serving
from .meno import PATIENCE, Host, Meno
from .speech_server import SpeechServer

LEARNERS_VOICE = "en_US-john-medium"
# Piper otherwise says the same words differently each time.
STEADY = {"noise-scale": 0, "noise-w-scale": 0}
# A learner in the exam on food chains: what they say to a question that has these words, if they have not yet said it.
ANSWERS = [
    ("ready", "Yes, I am ready to begin."),
    ("plant", "Plants make their own food using the light of the sun."),
    ("energy", "Animals get their energy by eating plants or other animals."),
    ("foxes", "Without the foxes, there would be more rabbits."),
    ("", "There would be less grass, because the rabbits would eat it."),
    ("", "The fox needs the rabbits, and the rabbits need the grass."),
    ("", "Without sunlight the plants would die, and the animals would have nothing to eat."),
    ("", "Every living thing in the meadow depends on the others for food."),
    ("", "The energy comes from the sun and moves along the food chain."),
    ("", "If one animal goes away, the numbers of all the others change."),
    ("", "I think that plants are the most important part of the meadow."),
    ("", "I have nothing more to add, thank you."),
]


def examinee():
    """Gives a function from a question to its answer."""
    left = ANSWERS.copy()

    def answer(question):
        chosen = next((pair for pair in left if pair[0] in question.lower()), ANSWERS[-1])
        if chosen in left:
            left.remove(chosen)
        return chosen[1]

    return answer


@dataclass
class Stage:
    meno: Meno
    host: Host
    whisper: Whisper
    tutor: Piper
    learner: Piper
    speech_server: SpeechServer
    speech_url: str
    _spoken: dict = field(default_factory=dict)

    async def voice(self, text):
        """The learner's, with no silence after it."""
        if text not in self._spoken:
            samples = decode(await self.learner.say(text, PATIENCE))
            self._spoken[text] = samples[: np.flatnonzero(np.abs(samples.astype(int)) > 600)[-1]]
        return self._spoken[text]

    def recognizer(self):
        return WhisperRecognizer(self.whisper, "en")

    def call(self, job, settings=None, **options):
        speech = {"recognizer": self.recognizer(), "synthesizer": PiperSynthesizer(self.tutor)}
        return calling(settings or settings_for(self.meno.address), job, **(speech | options))


@asynccontextmanager
async def staged(threads=1):
    settings = Settings.read()
    async with AsyncExitStack() as stack:
        whisper = Whisper(downloads.whisper(settings), threads)
        tutor, learner = [
            await stack.enter_async_context(aclosing(Piper(downloads.piper_voice(chosen), STEADY)))
            for chosen in (settings, replace(settings, tts=Provider(voice=LEARNERS_VOICE)))
        ]
        await tutor.say("Hello.", PATIENCE)
        server = SpeechServer(whisper, tutor)
        url = f"{await stack.enter_async_context(serving(server.app))}/v1"
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        meno = Meno(folder, "--stt-url", url, "--tts-url", url, "--speech-timeout-ms", "120000")
        await asyncio.to_thread(stack.enter_context, meno)
        host = await stack.enter_async_context(Host(meno))
        yield Stage(meno, host, whisper, tutor, learner, server, url)
