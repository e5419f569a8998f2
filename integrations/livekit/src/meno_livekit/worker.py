"""Takes jobs from a LiveKit server, one process for each room."""

import asyncio
from functools import partial
from typing import Any

from livekit import rtc
from livekit.agents import AgentServer, AgentSession, AutoSubscribe, JobContext, JobProcess, room_io, stt, tts

from . import speech
from .agent import MenoAgent
from .client import Client
from .conversation import Conversation
from .pipeline import new_session
from .privacy import hide_learners_words
from .recording import Recorder
from .settings import Job, Settings

CHAT_TOPIC = "lk.chat"


def new_server(settings: Settings) -> AgentServer:
    hide_learners_words()
    server = AgentServer(
        setup_fnc=prepare,
        # LiveKit would keep one for each of the machine's cores, and each holds the models.
        num_idle_processes=2,
        initialize_process_timeout=120,
        host=settings.health_host,
        port=settings.health_port,
    )
    server.rtc_session(serve, agent_name=settings.name)
    return server


def prepare(process: JobProcess) -> None:
    """Loads the models before there is a learner to keep waiting."""
    settings = Settings.read()
    process.userdata.update(
        settings=settings, recognizer=speech.recognizer(settings), synthesizer=speech.synthesizer(settings)
    )


async def serve(context: JobContext) -> None:
    settings: Settings = context.proc.userdata["settings"]
    recognizer: stt.STT[Any] = context.proc.userdata["recognizer"]
    synthesizer: tts.TTS[Any] = context.proc.userdata["synthesizer"]
    job = Job.parse(context.job.metadata)
    client = Client(settings.server, job)
    session = new_session(settings, recognizer, synthesizer)
    synthesizer.prewarm()

    async def close() -> None:
        await session.aclose()
        await asyncio.gather(client.aclose(), recognizer.aclose(), synthesizer.aclose())

    context.add_shutdown_callback(close)
    await context.connect(auto_subscribe=AutoSubscribe.AUDIO_ONLY)
    learner = await context.wait_for_participant()
    room = context.room
    recorder = None
    if job.recording_prefix:
        recorder = Recorder(context.api, client, room.name, job.recording_prefix, settings.egress_s3)
    show = partial(room.local_participant.send_text, topic=CHAT_TOPIC)
    agent = MenoAgent(Conversation(client), settings, show, recorder)
    session.on("close", lambda _: context.shutdown("the conversation is over"))
    # A token summons an agent only to a new room, so the room must go when the agent does.
    options = room_io.RoomOptions(
        participant_identity=learner.identity, close_on_disconnect=False, delete_room_on_close=True
    )
    # `record` would upload the audio and the transcript to LiveKit Cloud.
    await session.start(agent, room=room, room_options=options, record=False, session_host=False)
    await_rejoining(room, learner.identity, agent, session, settings.rejoin_seconds)


def await_rejoining(
    room: rtc.Room, identity: str, agent: MenoAgent, session: AgentSession[None], seconds: float
) -> None:
    """Keeps the room for a learner who drops out, and takes up the conversation when they are back."""
    giving_up: asyncio.TimerHandle | None = None

    def left(participant: rtc.RemoteParticipant) -> None:
        nonlocal giving_up
        if participant.identity == identity and not giving_up:
            giving_up = asyncio.get_running_loop().call_later(seconds, session.shutdown)
            agent.learner_left()

    def joined(participant: rtc.RemoteParticipant) -> None:
        nonlocal giving_up
        if participant.identity == identity and giving_up:
            giving_up.cancel()
            giving_up = None
            agent.learner_joined()

    def stop() -> None:
        room.off("participant_disconnected", left)
        room.off("participant_active", joined)

    room.on("participant_disconnected", left)
    # Not "participant_connected", which comes before they can hear.
    room.on("participant_active", joined)
    session.on("close", lambda _: stop())
