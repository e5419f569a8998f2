"""Times each stage between the end of a learner's speech and the agent's first audio, and Meno's share by itself."""

import argparse
import asyncio
import itertools
import time
from collections import defaultdict
from contextlib import aclosing

import numpy as np

from meno.v1.answer_pb2 import INTENT_ANSWER
from meno.v1.session_pb2 import PROMPT_KIND_TEACH_BACK, STATUS_ACTIVE, Speech
from meno_livekit.client import Client
from meno_livekit.speech.whisper import WhisperRecognizer
from tests.support.call import settings_for
from tests.support.meno import FOOD_CHAINS, sums
from tests.support.stage import examinee, staged

PAGES = itertools.count(2)


def practiser():
    """Gets a problem wrong and then right. It skips explaining, which a model would judge."""
    tried = set()

    def answer(question):
        numbers = [int(word) for word in question.rstrip("?").split() if word.isdigit()]
        if "+" not in question or len(numbers) != 2:
            return "Please skip this one."
        miss = question not in tried
        tried.add(question)
        return f"I think that the answer is {sum(numbers) + miss}."

    return answer


def new_examinee():
    """Says no sentence that an earlier one did, since Meno would remember its judgement."""
    choose, page = examinee(), next(PAGES)
    return lambda question: f"{choose(question).rstrip('.')}, as it says on page {page}."


MODES = {
    "Practice, judged by rules": (sums(*[(20 + number, 7) for number in range(10)]), practiser),
    "An exam": (FOOD_CHAINS, new_examinee),
}


class TimedRecognizer(WhisperRecognizer):
    def __init__(self, whisper):
        super().__init__(whisper, "en")
        self.spans = []

    async def transcribe(self, *arguments):
        began = time.monotonic()
        segments = await super().transcribe(*arguments)
        self.spans.append((began, time.monotonic()))
        return segments


class TimedClient(Client):
    async def submit(self, *arguments):
        self.began = time.monotonic()
        response = await super().submit(*arguments)
        self.ended, self.intent = time.monotonic(), response.intent
        return response


async def spoken(stage, content, learner, turns, times):
    """One session through the whole pipeline."""
    sitting, choose = await stage.host.start(content), learner()
    job, recognizer = await sitting.job(), TimedRecognizer(stage.whisper)
    client = TimedClient(settings_for(stage.meno.address).server, job)
    async with stage.call(job, recognizer=recognizer, client=client) as call:
        await call.greeting()
        while len(times["In all"]) < turns and (session := await sitting.session()).status == STATUS_ACTIVE:
            await call.speak(await stage.voice(choose(session.prompt.text)))
            stopped, first_audio = call.microphone.stopped_at, call.loudspeaker.started_at
            recognition = sum(max(0, ended - max(began, stopped)) for began, ended in recognizer.spans)
            times["End of turn"].append(client.began - stopped - recognition)
            times["Recognition"].append(recognition)
            # A misheard request to skip is an explanation, which is the model's to judge.
            explained = session.prompt.kind == PROMPT_KIND_TEACH_BACK and client.intent == INTENT_ANSWER
            times["Meno, on an explanation" if explained else "Meno"].append(client.ended - client.began)
            times["Synthesis"].append(first_audio - client.ended)
            times["In all"].append(first_audio - stopped)


async def transcribed(stage, content, learner, turns, times):
    """One session of the calls that the agent makes, with no audio, for enough turns to give a percentile."""
    sitting, choose = await stage.host.start(content), learner()
    async with aclosing(TimedClient(settings_for(stage.meno.address).server, await sitting.job())) as client:
        session, _ = await client.last_reply()
        while len(times["Meno alone"]) < turns and session.status == STATUS_ACTIVE:
            said = Speech(transcript=choose(session.prompt.text), confidence=0.9)
            session = (await client.submit(said, session.sequence)).session
            times["Meno alone"].append(client.ended - client.began)


async def main(arguments):
    async with staged(arguments.threads) as stage:
        for name, (content, learner) in MODES.items():
            times = defaultdict(list)
            while len(times["In all"]) < arguments.spoken_turns:
                await spoken(stage, content, learner, arguments.spoken_turns, times)
            while len(times["Meno alone"]) < arguments.turns:
                await transcribed(stage, content, learner, arguments.turns, times)
            print(f"\n| {name} | Turns | p50, ms | p95, ms |\n|---|---|---|---|")
            for part in (
                "End of turn",
                "Recognition",
                "Meno",
                "Meno, on an explanation",
                "Synthesis",
                "In all",
                "Meno alone",
            ):
                if seconds := times[part]:
                    median, high = np.percentile(seconds, [50, 95]) * 1000
                    print(f"| {part} | {len(seconds)} | {median:.0f} | {high:.0f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spoken-turns", type=int, default=12, help="in each mode, through the whole pipeline")
    parser.add_argument("--turns", type=int, default=100, help="in each mode, through Meno alone")
    parser.add_argument("--threads", type=int, default=1, help="the recogniser's")
    asyncio.run(main(parser.parse_args()))
