"""Publishes a file, holds its conversation on standard input and output, and prints the grade.

Usage: python client.py ADDRESS FILE LEARNER
Set MENO_TOKEN to a platform's token if the server asks for one.
"""

import os
import random
import sys
import time
import uuid
from pathlib import Path
from typing import TypeVar

import grpc
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from grpc_status import rpc_status

from meno.v1.assessment_pb2 import GetAssessmentRequest
from meno.v1.assessment_pb2_grpc import AssessmentServiceStub
from meno.v1.content_pb2 import PublishContentRequest
from meno.v1.content_pb2_grpc import ContentServiceStub
from meno.v1.session_pb2 import (
    ACTION_FINISH,
    STATUS_ACTIVE,
    GetSessionRequest,
    Session,
    StartSessionRequest,
    SubmitTurnRequest,
)
from meno.v1.session_pb2_grpc import SessionServiceStub

Request = TypeVar("Request")
Response = TypeVar("Response")

TOKEN = os.environ.get("MENO_TOKEN")
METADATA = (("authorization", f"Bearer {TOKEN}"),) if TOKEN else ()
PASSING = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.RESOURCE_EXHAUSTED}
CALL_SECONDS = 30
PATIENCE_SECONDS = 60


class MenoError(Exception):
    """A failed call. Match on `reason`, and not on the message."""

    def __init__(self, error: grpc.RpcError) -> None:
        info, retry = ErrorInfo(), RetryInfo()
        status = rpc_status.from_call(error) if isinstance(error, grpc.Call) else None
        if status:
            for detail in status.details:
                # Each takes only a detail of its own type.
                detail.Unpack(info)
                detail.Unpack(retry)
        self.reason: str = info.reason
        self.may_pass = error.code() in PASSING or self.reason == "GRADE_PENDING"
        self.retry_seconds: float = retry.retry_delay.ToTimedelta().total_seconds()
        super().__init__(f"{self.reason or error.code().name}: {error.details()}")


def call(method: "grpc.UnaryUnaryMultiCallable[Request, Response]", request: Request) -> Response:
    """Sends the same request, with the same request id, until it is answered. Meno takes it only once."""
    give_up, backoff = time.monotonic() + PATIENCE_SECONDS, 0.1
    while True:
        try:
            return method(request, metadata=METADATA, timeout=CALL_SECONDS)
        except grpc.RpcError as error:
            failure = MenoError(error)
        if not failure.may_pass or time.monotonic() > give_up:
            raise failure
        time.sleep(failure.retry_seconds + random.uniform(0, backoff))
        backoff = min(backoff * 2, 2)


def take_turn(sessions: SessionServiceStub, session: Session, line: str) -> Session:
    turn = SubmitTurnRequest(
        request_id=str(uuid.uuid4()), session_id=session.session_id, expected_sequence=session.sequence
    )
    if line:
        turn.text = line.rstrip("\n")
    else:
        turn.action = ACTION_FINISH
    try:
        taken = call(sessions.SubmitTurn, turn)
    except MenoError as error:
        if error.reason not in ("STALE_SEQUENCE", "SESSION_ENDED"):
            raise
        # The learner answered in another window, or the session was closed. This turn cost nothing.
        session = call(sessions.GetSession, GetSessionRequest(session_id=session.session_id)).session
        print(f"The session has moved on. {session.prompt.text}\n", flush=True)
        return session
    print(f"{taken.reply.text}\n", flush=True)
    return taken.session


def describe_grade(assessments: AssessmentServiceStub, session_id: str) -> str:
    try:
        grade = call(assessments.GetAssessment, GetAssessmentRequest(session_id=session_id)).assessment
    except MenoError as error:
        if error.reason != "GRADE_NOT_RELEASED":
            raise
        return "An instructor has yet to release the grade."
    # No score is not the same as 0.
    return f"Score: {grade.score:.2f}. {grade.summary}" if grade.HasField("score") else grade.summary


def main(address: str, file: Path, learner_id: str) -> None:
    # For TLS, use grpc.secure_channel(address, grpc.ssl_channel_credentials()).
    with grpc.insecure_channel(address) as channel:
        content = PublishContentRequest(content_id=file.stem, file_name=file.name, source=file.read_bytes())
        call(ContentServiceStub(channel).PublishContent, content)

        sessions = SessionServiceStub(channel)
        start = StartSessionRequest(request_id=str(uuid.uuid4()), learner_id=learner_id, content_id=file.stem)
        started = call(sessions.StartSession, start)
        print(f"{started.reply.text}\n", flush=True)

        session = started.session
        while session.status == STATUS_ACTIVE:
            # The end of the input finishes the session with what it has.
            session = take_turn(sessions, session, sys.stdin.readline())
        print(describe_grade(AssessmentServiceStub(channel), session.session_id))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(sys.argv[1], Path(sys.argv[2]), sys.argv[3])
    except (MenoError, OSError) as error:
        sys.exit(str(error))
