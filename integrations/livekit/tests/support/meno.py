"""A running Meno that requires tokens, and the calls that a host would make to it."""

import asyncio
import json
import os
import secrets
import socket
import subprocess
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import grpc
import jwt
import yaml

from meno.v1 import (
    assessment_pb2,
    assessment_pb2_grpc,
    content_pb2,
    content_pb2_grpc,
    session_pb2,
    session_pb2_grpc,
    voice_pb2,
    voice_pb2_grpc,
)
from meno_livekit.settings import Job

REPOSITORY = Path(__file__).resolve().parents[4]
SECRET = secrets.token_urlsafe(32)
LIVEKIT_KEY, LIVEKIT_SECRET = "key", secrets.token_urlsafe(32)
SUPPORT_MESSAGE = "Please talk to your teacher now, or call 116 111."
TENANTS = {"default": {"support_message": SUPPORT_MESSAGE}, "recorded": {"record_audio": True}}
# Only a failing test waits this long.
PATIENCE = 180


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def new_id():
    return uuid.uuid4().hex


def token(role, sub, tenant="default", seconds=3600):
    claims = {"aud": "meno", "exp": int(time.time()) + seconds, "tenant": tenant, "role": role, "sub": sub}
    return jwt.encode(claims, SECRET)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


class Meno:
    def __init__(self, folder, *flags):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self._log = folder / "meno.log"
        (folder / "tenants.yaml").write_text(json.dumps(TENANTS))
        (folder / "recordings").mkdir()
        self._command = [
            *(os.environ["MENO_BIN"], "serve", "--listen", self.address, "--data-dir", folder / "data"),
            *("--tenants", folder / "tenants.yaml", "--recordings", folder / "recordings"),
            # It only goes into tokens: nothing connects to it.
            *("--livekit-url", "wss://livekit.invalid", "--livekit-key", LIVEKIT_KEY),
            *flags,
        ]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        env = {name: value for name, value in os.environ.items() if not name.startswith("MENO_") or "JUDGE" in name}
        env |= {"MENO_AUTH_SECRET": SECRET, "MENO_LIVEKIT_SECRET": LIVEKIT_SECRET}
        with self._log.open("a") as log:
            self._process = subprocess.Popen(self._command, env=env, stdout=log, stderr=log)
        while True:
            assert self._process.poll() is None, self._log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)

    def kill(self):
        self._process.kill()
        self._process.wait()


@dataclass(frozen=True)
class Content:
    file_name: str
    source: str


def sums(*pairs):
    problems = [{"text": f"What is {a} + {b}?", "correct_answer": str(a + b)} for a, b in pairs]
    return Content("sums.json", json.dumps({"title": "Sums", "age_group": "grades_3-5", "problems": problems}))


SUMS = sums((9, 8), (20, 5), (30, 6))
OBJECTIVE = yaml.safe_load((REPOSITORY / "examples/objectives/food-chains.yaml").read_text())
FOOD_CHAINS = Content("food-chains.json", json.dumps(OBJECTIVE | {"vocabulary": ["herbivore", "predator"]}))


class Host:
    """A tenant's admin."""

    def __init__(self, meno, tenant="default"):
        self.tenant = tenant
        options = [("grpc.initial_reconnect_backoff_ms", 100), ("grpc.max_reconnect_backoff_ms", 200)]
        self.channel = grpc.aio.insecure_channel(meno.address, options)
        self.sessions = session_pb2_grpc.SessionServiceStub(self.channel)
        self.voice = voice_pb2_grpc.VoiceServiceStub(self.channel)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.channel.close()

    def call(self, method, request):
        bearer = [("authorization", f"Bearer {token('admin', 'host', self.tenant)}")]
        return method(request, metadata=bearer, wait_for_ready=True, timeout=PATIENCE)

    async def start(self, content):
        """Starts a new learner's session."""
        content_id, learner = new_id(), new_id()
        publish = content_pb2.PublishContentRequest(
            content_id=content_id, file_name=content.file_name, source=content.source.encode()
        )
        await self.call(content_pb2_grpc.ContentServiceStub(self.channel).PublishContent, publish)
        start = session_pb2.StartSessionRequest(request_id=new_id(), learner_id=learner, content_id=content_id)
        started = await self.call(self.sessions.StartSession, start)
        return Sitting(self, started.session.session_id, learner, started.reply)


@dataclass
class Sitting:
    host: Host
    session_id: str
    learner: str
    opening: session_pb2.Reply

    async def room_token(self):
        """The claims of a token that Meno minted."""
        request = voice_pb2.CreateRoomTokenRequest(
            session_id=self.session_id, learner_token=token("learner", self.learner, self.host.tenant)
        )
        minted = await self.host.call(self.host.voice.CreateRoomToken, request)
        return jwt.decode(minted.token, LIVEKIT_SECRET, algorithms=["HS256"])

    async def job(self):
        """What LiveKit would give the agent."""
        return Job.parse((await self.room_token())["roomConfig"]["agents"][0]["metadata"])

    async def type(self, text):
        request = session_pb2.SubmitTurnRequest(request_id=new_id(), session_id=self.session_id, text=text)
        return await self.host.call(self.host.sessions.SubmitTurn, request)

    async def submit_recording(self, audio, reply_format=voice_pb2.AUDIO_FORMAT_UNSPECIFIED):
        request = voice_pb2.SubmitRecordingRequest(
            request_id=new_id(), session_id=self.session_id, audio=audio, reply_format=reply_format
        )
        return await self.host.call(self.host.voice.SubmitRecording, request)

    async def close(self):
        request = session_pb2.CloseSessionRequest(request_id=new_id(), session_id=self.session_id)
        await self.host.call(self.host.sessions.CloseSession, request)

    async def replay(self):
        request = session_pb2.ReplaySessionRequest(session_id=self.session_id)
        return await self.host.call(self.host.sessions.ReplaySession, request)

    async def session(self):
        return (await self.replay()).session

    async def exchanges(self, field):
        return [exchange for exchange in (await self.replay()).exchanges if exchange.HasField(field)]

    async def turns(self):
        """What the learner said in each turn that was judged."""
        return [exchange.learner_text for exchange in await self.exchanges("judgement")]

    async def grade(self):
        method = assessment_pb2_grpc.AssessmentServiceStub(self.host.channel).GetAssessment
        async with asyncio.timeout(PATIENCE):
            while True:
                try:
                    request = assessment_pb2.GetAssessmentRequest(session_id=self.session_id)
                    return (await self.host.call(method, request)).assessment
                except grpc.aio.AioRpcError as error:
                    if error.code() != grpc.StatusCode.NOT_FOUND:
                        raise
                await asyncio.sleep(0.2)
