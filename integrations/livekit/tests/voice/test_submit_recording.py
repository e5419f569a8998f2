import asyncio

import grpc
import pytest

from meno.v1 import voice_pb2
from meno.v1.session_pb2 import ASIDE_DOUBTED, ASIDE_RECOGNITION_FAILED, ASIDE_UNHEARD, MOVE_CONFIRM
from tests.support.devices import RATE, decode, encode, noise, silence
from tests.support.meno import FOOD_CHAINS, SUMS
from tests.voice.test_agent import alike


async def assert_nothing_was_spent(sitting):
    assert not await sitting.turns()
    assert (await sitting.session()).attempts == 0


async def test_a_recording_gets_its_transcript_the_reply_and_the_replys_audio(stage):
    sitting = await stage.host.start(FOOD_CHAINS)
    await sitting.type("I am ready.")
    said = "Plants make their own food using the light of the sun."
    response = await sitting.submit_recording(encode(await stage.voice(said)), voice_pb2.AUDIO_FORMAT_MP3)

    assert alike(response.transcript, said)
    assert (await sitting.turns())[-1] == response.transcript
    assert "herbivore" in stage.speech_server.last_prompt
    assert response.audio.media_type == "audio/mpeg"
    heard = await asyncio.to_thread(stage.whisper.transcribe, response.audio.data, "en", "")
    assert alike(" ".join(segment.text for segment in heard), response.turn.reply.spoken)


@pytest.mark.parametrize(("container", "codec"), [("webm", "libopus"), ("mp4", "aac")])
async def test_what_a_browser_records_solves_a_problem(stage, container, codec):
    sitting = await stage.host.start(SUMS)

    async def say(text):
        return await sitting.submit_recording(
            encode(await stage.voice(text), container, codec), voice_pb2.AUDIO_FORMAT_WAV
        )

    response = await say("I think that the answer is seventeen.")
    if response.turn.aside == ASIDE_DOUBTED:
        response = await say("Yes, that is right.")
    assert MOVE_CONFIRM in response.turn.reply.moves
    assert len(decode(response.audio.data)) > RATE


@pytest.mark.parametrize("content", [SUMS, FOOD_CHAINS], ids=["practice", "exam"])
@pytest.mark.parametrize("sound", [silence, noise])
async def test_silence_and_noise_cost_nothing(stage, content, sound):
    sitting = await stage.host.start(content)
    response = await sitting.submit_recording(encode(sound(2)))
    assert response.turn.aside in (ASIDE_UNHEARD, ASIDE_DOUBTED)
    assert response.turn.reply.spoken
    await assert_nothing_was_spent(sitting)


async def test_a_file_that_only_starts_like_audio_costs_nothing(stage):
    sitting = await stage.host.start(SUMS)
    response = await sitting.submit_recording(b"OggS" + bytes(2000))
    assert response.turn.aside in (ASIDE_UNHEARD, ASIDE_RECOGNITION_FAILED)
    await assert_nothing_was_spent(sitting)


async def test_an_unknown_codec_is_refused_with_the_known_ones(stage):
    sitting = await stage.host.start(SUMS)
    with pytest.raises(grpc.aio.AioRpcError, match="WAV") as refusal:
        await sitting.submit_recording(encode(noise(1), "aiff", "pcm_s16be"))
    assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    await assert_nothing_was_spent(sitting)


async def test_a_recording_past_the_limit_is_refused_with_the_limit(stage):
    host, sitting = stage.host, await stage.host.start(SUMS)
    limit = (await host.call(host.voice.GetVoiceSettings, voice_pb2.GetVoiceSettingsRequest())).max_recording_bytes
    with pytest.raises(grpc.aio.AioRpcError, match=str(limit)) as refusal:
        await sitting.submit_recording(encode(silence(limit / 2 / RATE + 1)))
    assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    await assert_nothing_was_spent(sitting)
