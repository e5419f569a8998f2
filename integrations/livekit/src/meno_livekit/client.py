"""One session's calls to Meno. A call is retried as it is, request id and all, so Meno takes it once."""

import asyncio
import logging
import random
import time
import uuid
from pathlib import Path
from typing import TypeVar

import grpc

from meno.v1 import session_pb2, session_pb2_grpc, voice_pb2, voice_pb2_grpc

from .settings import Job, Server

logger = logging.getLogger(__name__)
Request = TypeVar("Request")
Response = TypeVar("Response")

PASSING = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.RESOURCE_EXHAUSTED}
CALL_SECONDS = 10
# gRPC's own wait between attempts to connect grows to two minutes, and a learner is waiting.
CHANNEL_OPTIONS = [("grpc.initial_reconnect_backoff_ms", 200), ("grpc.max_reconnect_backoff_ms", 1000)]


class MenoError(Exception):
    """Holds the code alone, since a message might quote the learner."""

    def __init__(self, code: grpc.StatusCode) -> None:
        super().__init__(code.name)
        self.code = code


class Client:
    def __init__(self, server: Server, job: Job) -> None:
        self._channel = _connect(server)
        self._sessions = session_pb2_grpc.SessionServiceStub(self._channel)
        self._voice = voice_pb2_grpc.VoiceServiceStub(self._channel)
        self._session_id = job.session_id
        self._metadata = (("authorization", f"Bearer {job.token}"),) if job.token else ()
        self._patience = server.patience

    async def aclose(self) -> None:
        await self._channel.close()

    async def last_reply(self) -> tuple[session_pb2.Session, session_pb2.Reply]:
        """GetSpokenReply would give its words, but not its text or its moves."""
        found = await self._call(self._sessions.GetSession, session_pb2.GetSessionRequest(session_id=self._session_id))
        request = session_pb2.ListMessagesRequest(session_id=self._session_id)
        reply = session_pb2.Reply()
        while True:
            page = await self._call(self._sessions.ListMessages, request)
            for message in page.messages:
                if message.HasField("reply") and message.sequence <= found.session.sequence:
                    reply = message.reply
            if not page.next_page_token:
                return found.session, reply
            request.page_token = page.next_page_token

    async def submit(self, said: str | session_pb2.Speech, sequence: int) -> session_pb2.SubmitTurnResponse:
        request = session_pb2.SubmitTurnRequest(
            request_id=_new_id(), session_id=self._session_id, expected_sequence=sequence
        )
        if isinstance(said, str):
            request.text = said
        else:
            request.speech.CopyFrom(said)
        return await self._call(self._sessions.SubmitTurn, request)

    async def report_silence(self, sequence: int, seconds: float) -> voice_pb2.ReportSilenceResponse:
        request = voice_pb2.ReportSilenceRequest(
            request_id=_new_id(),
            session_id=self._session_id,
            expected_sequence=sequence,
            duration_ms=milliseconds(seconds),
        )
        return await self._call(self._voice.ReportSilence, request)

    async def report_interruption(self, sequence: int, heard: str, seconds: float) -> None:
        request = voice_pb2.ReportInterruptionRequest(
            request_id=_new_id(),
            session_id=self._session_id,
            reply_sequence=sequence,
            heard_text=heard,
            heard_ms=milliseconds(seconds),
        )
        await self._call(self._voice.ReportInterruption, request)

    async def link_recording(self, egress_id: str, file_name: str) -> None:
        # The id is the Egress's, so that a later job which finds it running does not link it twice.
        request = voice_pb2.LinkRoomRecordingRequest(
            request_id=f"link-{egress_id}", session_id=self._session_id, egress_id=egress_id, file_name=file_name
        )
        await self._call(self._voice.LinkRoomRecording, request)

    async def _call(self, method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]", request: Request) -> Response:
        deadline = time.monotonic() + self._patience
        pause = 0.1
        while True:
            try:
                return await method(request, metadata=self._metadata, timeout=CALL_SECONDS)
            except grpc.aio.AioRpcError as error:
                code = error.code()
            if code not in PASSING or time.monotonic() + pause > deadline:
                level = logging.INFO if code == grpc.StatusCode.ABORTED else logging.WARNING
                logger.log(level, "%s in session %s ended with %s", type(request).__name__, self._session_id, code.name)
                raise MenoError(code)
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(pause * 2, 2)


def milliseconds(seconds: float) -> int:
    return max(0, round(seconds * 1000))


def _new_id() -> str:
    return str(uuid.uuid4())


def _connect(server: Server) -> grpc.aio.Channel:
    scheme, _, target = server.address.rstrip("/").rpartition("://")
    if scheme != "https":
        return grpc.aio.insecure_channel(target, CHANNEL_OPTIONS)
    files = (server.tls_ca, server.tls_key, server.tls_cert)
    authority, key, certificate = (Path(file).read_bytes() if file else None for file in files)
    return grpc.aio.secure_channel(target, grpc.ssl_channel_credentials(authority, key, certificate), CHANNEL_OPTIONS)
