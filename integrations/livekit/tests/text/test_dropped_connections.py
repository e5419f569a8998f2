import asyncio
from dataclasses import replace
from types import SimpleNamespace

from livekit import rtc

from meno_livekit import conversation
from meno_livekit.worker import await_rejoining
from tests.support.call import calling, settings_for
from tests.support.faults import Wire
from tests.support.meno import FOOD_CHAINS, SUMS, until


async def test_a_turn_whose_response_is_lost_is_sent_again_and_taken_once(meno, host):
    sitting = await host.start(SUMS)
    async with Wire(meno.port) as wire, calling(settings_for(wire.address), await sitting.job()) as call:
        await call.greeting()
        wire.replies_to_lose = 2
        said = await call.type("12")
    [turn] = await sitting.exchanges("judgement")
    assert (wire.replies_lost, turn.learner_text, turn.reply.spoken) == (2, "12", said)


async def test_a_turn_waits_for_meno_to_come_back(meno, host, settings):
    sitting = await host.start(SUMS)
    async with calling(settings, await sitting.job()) as call:
        await call.greeting()
        meno.kill()
        reply = asyncio.create_task(call.type("12"))
        await until(lambda: call.session.agent_state == "thinking")
        await asyncio.to_thread(meno.start)
        said = await reply
    [turn] = await sitting.exchanges("judgement")
    assert turn.reply.spoken == said


async def test_a_learner_who_is_asked_to_repeat_a_stored_turn_gets_its_reply(meno, host):
    sitting = await host.start(FOOD_CHAINS)
    async with Wire(meno.port) as wire, calling(settings_for(wire.address, patience=2), await sitting.job()) as call:
        await call.greeting()
        wire.replies_to_lose = 1000
        assert await call.type("I am ready.") == conversation.UNREACHABLE.spoken
        wire.replies_to_lose = 0
        said = await call.type("I said that I am ready.")
    [turn] = await sitting.exchanges("judgement")
    assert (turn.learner_text, turn.reply.spoken) == ("I am ready.", said)


async def test_a_new_job_repeats_the_last_reply_and_stores_nothing(host, settings):
    sitting = await host.start(SUMS)
    async with calling(settings, await sitting.job()) as call:
        await call.greeting()
        said = await call.type("12")
    before = await sitting.session()
    async with calling(settings, await sitting.job()) as call:
        assert await call.greeting() == said
        assert await sitting.session() == before
        await call.type("17")
    assert await sitting.turns() == ["12", "17"]


async def test_a_new_job_asks_the_question_in_place_of_take_your_time(host, settings):
    sitting = await host.start(SUMS)
    async with calling(replace(settings, silences=(0.1,)), await sitting.job()) as call:
        await call.line(1)
    async with calling(settings, await sitting.job()) as call:
        assert await call.greeting() == (await sitting.session()).prompt.spoken


async def test_the_room_waits_for_its_learner_but_not_for_ever(host, settings):
    sitting = await host.start(SUMS)
    room, learner, other = rtc.EventEmitter(), SimpleNamespace(identity="learner"), SimpleNamespace(identity="other")
    async with calling(settings, await sitting.job()) as call:
        await_rejoining(room, "learner", call.agent, call.session, seconds=0.1)
        await call.greeting()
        room.emit("participant_disconnected", other)
        said = await call.type("12")
        room.emit("participant_disconnected", learner)
        room.emit("participant_active", learner)
        assert await call.line(2) == said
        await asyncio.sleep(0.2)
        assert not call.closed
        room.emit("participant_disconnected", learner)
        await until(lambda: call.closed)
    assert await sitting.turns() == ["12"]
