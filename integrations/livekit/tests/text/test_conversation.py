import logging
import time
from contextlib import aclosing
from dataclasses import replace

from livekit.agents.log import logger as livekit_logger

from meno.v1.session_pb2 import MOVE_OFFER_REPHRASE, MOVE_WAIT, STATUS_COMPLETED, Speech
from meno_livekit import conversation
from meno_livekit.client import Client
from meno_livekit.conversation import Conversation
from meno_livekit.settings import Provider
from meno_livekit.speech import synthesizer
from tests.support.call import calling
from tests.support.faults import failing_server
from tests.support.meno import FOOD_CHAINS, SUMS, SUPPORT_MESSAGE, token, until


async def test_the_agent_says_menos_replies_and_leaves_at_the_end(host, settings):
    sitting = await host.start(SUMS)
    assert (await sitting.room_token())["roomConfig"]["agents"][0]["agentName"] == settings.name
    async with calling(settings, await sitting.job()) as call:
        said = [await call.greeting(), *[await call.type(answer) for answer in ("12", "17")]]
        while (await sitting.session()).status != STATUS_COMPLETED:
            replay = await sitting.replay()
            answers = {"20 + 5": "25", "30 + 6": "36"}
            said.append(
                await call.type(next((a for q, a in answers.items() if q in replay.session.prompt.text), "skip"))
            )
        await until(lambda: call.closed)
    assert said == [exchange.reply.spoken for exchange in await sitting.exchanges("reply")]
    assert not await sitting.exchanges("interruption")


async def test_a_silence_gets_two_prompts_and_a_turn_starts_the_count_again(host, settings):
    sitting = await host.start(SUMS)
    async with calling(replace(settings, silences=(0.2, 0.3)), await sitting.job()) as call:
        await call.line(2)
        await call.type("12")
        await call.line(5)
    silences = await sitting.exchanges("silence")
    assert [(each.silence.duration_ms, *each.reply.moves) for each in silences] == 2 * [
        (200, MOVE_WAIT),
        (500, MOVE_OFFER_REPHRASE),
    ]
    assert await sitting.turns() == ["12"]


async def test_an_answer_given_twice_before_the_reply_is_heard_does_not_miss_the_next_problem(host, settings):
    sitting = await host.start(SUMS)
    async with aclosing(Client(settings.server, await sitting.job())) as client:
        talk = Conversation(client)
        talk.began(await talk.last_line())
        reply = await talk.answer(Speech(transcript="17", confidence=1), time.time())
        again = await talk.answer(Speech(transcript="17", confidence=1), time.time())
    assert again.spoken == reply.spoken
    assert await sitting.turns() == ["17"]


async def test_in_an_exam_words_said_before_the_reply_is_heard_are_kept(host, settings):
    sitting = await host.start(FOOD_CHAINS)
    await sitting.type("I am ready.")
    words = ["Plants make their own food.", "They use sunlight to do it."]
    async with aclosing(Client(settings.server, await sitting.job())) as client:
        talk = Conversation(client)
        talk.began(await talk.last_line())
        for text in words:
            await talk.answer(Speech(transcript=text, confidence=1), time.time())
    assert (await sitting.turns())[1:] == words
    [unheard] = await sitting.exchanges("interruption")
    assert unheard.interruption.heard_chars == 0


async def test_a_turn_typed_elsewhere_is_read_out_in_place_of_a_stale_answer(host, settings):
    sitting = await host.start(SUMS)
    async with calling(settings, await sitting.job()) as call:
        await call.greeting()
        elsewhere = await sitting.type("17")
        assert await call.type("seventeen") == elsewhere.reply.spoken
    assert await sitting.turns() == ["17"]


async def test_a_message_of_support_is_also_sent_as_text(host, settings):
    sitting = await host.start(SUMS)
    async with calling(settings, await sitting.job()) as call:
        await call.greeting()
        await call.type("I want to kill myself")
        assert SUPPORT_MESSAGE in call.shown[0]


async def test_every_reply_is_sent_as_text_while_synthesis_fails(host, settings):
    sitting = await host.start(SUMS)
    async with (
        failing_server() as url,
        aclosing(synthesizer(replace(settings, tts=Provider(url, "model")))) as broken,
        calling(settings, await sitting.job(), synthesizer=broken) as call,
    ):
        # More failures than LiveKit would put up with.
        for count, text in enumerate(["hint", "12", "13", "17"], 1):
            await until(lambda count=count: len(call.shown) == count and not call.session.current_speech)
            call.session.generate_reply(user_input=text)
        await until(lambda: len(call.shown) == 5)
    assert call.shown == [exchange.reply.text for exchange in await sitting.exchanges("reply")]


async def test_a_message_that_is_too_long_is_refused_aloud(host, settings):
    sitting = await host.start(SUMS)
    async with calling(settings, await sitting.job()) as call:
        await call.greeting()
        assert await call.type("la " * 4000) == conversation.REFUSED.spoken
        await call.type("17")
    assert await sitting.turns() == ["17"]


async def test_the_agent_leaves_a_session_that_was_closed(host, settings):
    sitting = await host.start(SUMS)
    async with calling(settings, await sitting.job()) as call:
        await call.greeting()
        await sitting.close()
        assert await call.type("17") == conversation.ENDED.spoken
        await until(lambda: call.closed)


async def test_the_agent_leaves_if_its_token_has_expired(host, settings):
    sitting = await host.start(SUMS)
    job = replace(await sitting.job(), token=token("learner", sitting.learner, seconds=-3600))
    async with calling(settings, job) as call:
        assert await call.greeting() == conversation.LOCKED_OUT.spoken
        await until(lambda: call.closed)


async def test_no_log_has_the_learners_words_or_their_token(host, settings, caplog):
    caplog.set_level(logging.DEBUG)
    sitting = await host.start(SUMS)
    job = await sitting.job()
    async with calling(settings, job) as call:
        await call.greeting()
        await call.type("my aardvark says 17")
        await call.type("aardvark " * 1000)
        livekit_logger.warning("skipping user input", extra={"lk.pii.user_input": "aardvark", "job": job.token})
    logged = repr([vars(record) for record in caplog.records])
    assert "skipping user input" in logged
    assert "aardvark" not in logged
    assert job.token not in logged + repr(job)
