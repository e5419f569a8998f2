"""Plays real voices, each saying the right digit to a Practice problem, and counts what Meno makes of them."""

import argparse
import asyncio
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from meno.v1.session_pb2 import ASIDE_DOUBTED, MOVE_CONFIRM
from tests.support.call import calling, settings_for
from tests.support.devices import decode, silence
from tests.support.meno import Content
from tests.support.stage import staged

OUTCOMES = ["accepted", "said back rightly", "asked again otherwise", "not noticed", "marked wrong"]
MOST_MARKED_WRONG = 0.05


def problem(digit):
    return Content(
        "digit.yaml",
        f"age_group: grades_3-5\nproblems: [{{text: 'What is {digit + 12} - 12?', correct_answer: {digit}}}]",
    )


async def through_the_agent(stage, sitting, recording):
    async with calling(settings_for(stage.meno.address), await sitting.job(), recognizer=stage.recognizer()) as call:
        await call.greeting()
        noticed = asyncio.Event()
        call.session.on("user_state_changed", lambda _: noticed.set())
        await call.microphone.play(np.concatenate([silence(0.5), decode(recording), silence(1)]))
        if noticed.is_set():
            await call.line(1)


async def through_submit_recording(_, sitting, recording):
    await sitting.submit_recording(recording)


async def outcome(sitting):
    """Any turn that costs something, be it an attempt, a hint or the problem, counts as marked wrong."""
    replay = await sitting.replay()
    heard = [exchange for exchange in replay.exchanges if exchange.HasField("hearing")]
    if not heard:
        return "not noticed", ""
    last = heard[-1]
    words = last.hearing.transcript or last.learner_text
    detail = f"{words!r} at {last.hearing.confidence:.2f}, taken as {last.learner_text!r}"
    if MOVE_CONFIRM in last.reply.moves:
        return "accepted", detail
    if not all(exchange.aside for exchange in heard):
        return "marked wrong", detail
    solved_by_yes = last.aside == ASIDE_DOUBTED and MOVE_CONFIRM in (await sitting.type("yes")).reply.moves
    return "said back rightly" if solved_by_yes else "asked again otherwise", detail


async def main(files, routes, verbose):
    passed = True
    async with staged() as stage:
        for name, route in routes.items():
            counts = Counter()
            for file in files:
                digit = int(file.name[0])
                sitting = await stage.host.start(problem(digit))
                await route(stage, sitting, file.read_bytes())
                result, detail = await outcome(sitting)
                counts[result] += 1
                if verbose:
                    print(f"  {file.name}: {result}: {detail}", flush=True)
            print(f"{name}: of {len(files)},", ", ".join(f"{counts[each]} {each}" for each in OUTCOMES), flush=True)
            passed &= counts["marked wrong"] < MOST_MARKED_WRONG * len(files)
    return passed


if __name__ == "__main__":
    routes = {"agent": through_the_agent, "SubmitRecording": through_submit_recording}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="WAV files, each named with the digit that it says first")
    parser.add_argument("--only", choices=routes)
    parser.add_argument("--verbose", action="store_true", help="show each recording's transcript")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob("[0-9]*.wav"))
    if not files:
        parser.error(f"{arguments.folder} has no WAV file whose name starts with a digit")
    chosen = {name: route for name, route in routes.items() if arguments.only in (None, name)}
    sys.exit(0 if asyncio.run(main(files, chosen, arguments.verbose)) else "5% or more were marked wrong")
