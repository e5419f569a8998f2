import asyncio
import logging
import re
from contextlib import aclosing
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from meno.v1.session_pb2 import (
    ASIDE_DOUBTED,
    ASIDE_UNHEARD,
    END_REASON_COMPLETED,
    MOVE_CONFIRM,
    MOVE_WAIT,
    STATUS_ACTIVE,
)
from meno_livekit import speech
from meno_livekit.settings import Provider
from meno_livekit.speech.whisper import WhisperRecognizer
from tests.support.call import settings_for
from tests.support.devices import encode, noise, silence
from tests.support.faults import failing_server
from tests.support.meno import FOOD_CHAINS, SUMS, until
from tests.support.stage import examinee


def words(text):
    return re.findall(r"\w+", text.lower())


def alike(heard, said):
    return SequenceMatcher(None, words(heard), words(said), autojunk=False).ratio() > 0.7


async def answer(stage, sitting, call, text):
    """Says something, and agrees if it is said back."""
    await call.speak(await stage.voice(text))
    while (await sitting.exchanges("reply"))[-1].aside == ASIDE_DOUBTED:
        await call.speak(await stage.voice("Yes, that is right."))


async def test_a_spoken_exam_is_graded_as_the_same_answers_typed(stage, caplog):
    caplog.set_level(logging.DEBUG, "livekit.agents")
    sitting, choose, answers = await stage.host.start(FOOD_CHAINS), examinee(), []

    async def take_turn(call):
        answers.append(choose((await sitting.session()).prompt.text))
        await answer(stage, sitting, call, answers[-1])

    # The learner speaks over the opening, answers again, and drops out.
    await stage.voice(examinee()("ready"))
    async with stage.call(await sitting.job(), hurried=False) as call:
        await until(lambda: call.loudspeaker.position > 1.5)
        call.session.once("user_input_transcribed", lambda _: setattr(call.loudspeaker, "hurried", True))
        await take_turn(call)
        await take_turn(call)
        last_said = call.said[-1].text_content.strip()

    # They come back, say nothing, and drop out again.
    async with stage.call(await sitting.job(), settings_for(stage.meno.address, silences=(1,))) as call:
        assert await call.greeting() == last_said
        await call.line(1)

    async with stage.call(await sitting.job()) as call:
        question = await call.greeting()
        audio = encode(np.frombuffer(call.loudspeaker.replies[0], np.int16))
        heard = await asyncio.to_thread(stage.whisper.transcribe, audio, "en", "")
        assert alike(" ".join(segment.text for segment in heard), question)
        while (await sitting.session()).status == STATUS_ACTIVE:
            await take_turn(call)
        await until(lambda: call.closed)

    assert (await sitting.session()).end_reason == END_REASON_COMPLETED
    turns = await sitting.exchanges("judgement")
    assert len(turns) == len(answers)
    for turn, said in zip(turns, answers, strict=True):
        assert alike(turn.learner_text, said)
        assert 0 < turn.hearing.confidence <= 1
        assert turn.hearing.duration_ms > 0
    cut = (await sitting.exchanges("interruption"))[0].interruption
    assert 0 < cut.heard_chars < cut.total_chars == len(sitting.opening.spoken)
    assert cut.heard_ms > 1500
    assert [[*each.reply.moves] for each in await sitting.exchanges("silence")] == [[MOVE_WAIT]]
    logged = repr([vars(record) for record in caplog.records if record.name.startswith(("livekit", "meno"))])
    assert "received user transcript" in logged
    assert "rabbits" not in logged

    typed = await stage.host.start(FOOD_CHAINS)
    for text in answers:
        if (await typed.type(text)).session.status != STATUS_ACTIVE:
            break
    await typed.close()
    spoken_score, typed_score = (await sitting.grade()).score, (await typed.grade()).score
    print(f"{len(answers)} turns: {spoken_score:.3f} spoken, {typed_score:.3f} typed")
    assert typed_score > 0.5
    assert abs(spoken_score - typed_score) <= 0.1


async def test_an_answer_with_a_pause_is_one_turn_however_slow_the_recogniser(stage):
    class SlowAfterTheFirst(WhisperRecognizer):
        async def transcribe(self, *arguments):
            if transcribed.is_set():
                await committed.wait()
            return await super().transcribe(*arguments)

    transcribed, committed = asyncio.Event(), asyncio.Event()
    sitting = await stage.host.start(FOOD_CHAINS)
    await sitting.type("I am ready.")
    halves = ["Plants make their own food.", "They use the light of the sun."]
    first, second = [await stage.voice(half) for half in halves]
    settings = settings_for(stage.meno.address, ends_turns_by_meaning=False)
    async with stage.call(await sitting.job(), settings, recognizer=SlowAfterTheFirst(stage.whisper, "en")) as call:
        await call.greeting()
        # However long the first half took to recognise, the turn is still open when the second begins.
        call.session.update_options(endpointing_opts={"min_delay": 60, "max_delay": 60})
        call.session.once("user_input_transcribed", lambda _: transcribed.set())
        await call.microphone.play(first)
        await transcribed.wait()
        call.session.once(
            "user_state_changed", lambda _: call.session.update_options(endpointing_opts={"min_delay": 1})
        )
        await call.microphone.play(np.concatenate([second, silence(3)]))
        committed.set()
        await call.line(1)
    [_, turn] = await sitting.turns()
    assert alike(turn, " ".join(halves))


async def test_one_word_is_said_back_and_a_spoken_yes_solves_the_problem(stage):
    sitting = await stage.host.start(SUMS)
    async with stage.call(await sitting.job()) as call:
        await call.greeting()
        await call.speak(await stage.voice("Seventeen."))
        assert not await sitting.turns()
        await call.speak(await stage.voice("Yes."))
    [turn] = await sitting.exchanges("judgement")
    assert turn.confirmed
    assert MOVE_CONFIRM in turn.reply.moves


async def test_noise_costs_nothing(stage):
    sitting = await stage.host.start(SUMS)
    async with stage.call(await sitting.job()) as call:
        await call.greeting()
        await call.microphone.play(np.concatenate([noise(2), silence(1)]))
        await call.type("17")
    assert await sitting.turns() == ["17"]


async def test_a_learner_who_cannot_be_recognised_is_asked_again_and_can_type(stage):
    sitting = await stage.host.start(SUMS)
    async with failing_server() as url:
        settings = settings_for(stage.meno.address, stt=Provider(url, "model"))
        async with (
            aclosing(speech.recognizer(settings)) as broken,
            stage.call(await sitting.job(), recognizer=broken) as call,
        ):
            await call.greeting()
            said = [await call.speak(await stage.voice("The answer is seventeen.")) for _ in range(2)]
            await call.type("17")
    assert "type" in said[1].lower()
    assert [each.aside for each in await sitting.exchanges("hearing")] == 2 * [ASIDE_UNHEARD]
    assert await sitting.turns() == ["17"]


async def test_the_agent_hears_and_speaks_through_a_speech_server(stage):
    sitting = await stage.host.start(FOOD_CHAINS)
    vocabulary = (await sitting.type("I am ready.")).session.prompt.vocabulary
    provider = Provider(stage.speech_url, "model")
    settings = replace(settings_for(stage.meno.address), stt=provider, tts=provider)
    async with (
        aclosing(speech.recognizer(settings)) as recognizer,
        aclosing(speech.synthesizer(settings)) as synthesizer,
        stage.call(await sitting.job(), recognizer=recognizer, synthesizer=synthesizer) as call,
    ):
        await call.greeting()
        await call.speak(await stage.voice("Plants make their own food."))
    turn = (await sitting.exchanges("hearing"))[0]
    assert alike(turn.learner_text, "Plants make their own food.")
    assert turn.hearing.HasField("confidence")
    assert "herbivore" in vocabulary
    assert stage.speech_server.last_prompt == ", ".join(vocabulary)
    assert len(call.loudspeaker.replies) == 2
    assert not call.shown
