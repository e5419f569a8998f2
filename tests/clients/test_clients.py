"""The Python and TypeScript examples, each against a real server."""

import os
import subprocess
import sys
import time

import grpc
import pytest
from newcomer import REPOSITORY
from relay import Relay
from server import Meno

from meno.v1.session_pb2 import ListMessagesRequest, ListSessionsRequest, SubmitTurnRequest
from meno.v1.session_pb2_grpc import SessionServiceStub

EXAMPLES = REPOSITORY / "examples"
PROGRAMS = {
    "python": [sys.executable, "-B", EXAMPLES / "clients/python/client.py"],
    "typescript": ["node", EXAMPLES / "clients/typescript/build/client.js"],
}
# The first two problems are solved, which is two marks of six.
ANSWERS = ["5/7", "I added the tops.", "5/6", "I found a common denominator."]
SCORE = "Score: 0.33."


def eventually(probe):
    deadline = time.monotonic() + 60
    while not probe():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Client:
    def __init__(self, program, log, port, file="problems/fractions.yaml", token=""):
        self.log = log
        command = [*program, f"127.0.0.1:{port}", EXAMPLES / file, "sam"]
        settings = {**os.environ, "MENO_TOKEN": token}
        with log.open("w") as out:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, stderr=out, env=settings)

    def wait_for(self, text):
        eventually(lambda: self.process.poll() is not None or text in self.log.read_text())
        assert text in self.log.read_text()

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def finish(self, status=0):
        self.process.communicate(timeout=60)
        assert self.process.returncode == status, self.log.read_text()
        return self.log.read_text()


class Record:
    """What the server has of its only session."""

    def __init__(self, meno):
        self.sessions = SessionServiceStub(grpc.insecure_channel(f"127.0.0.1:{meno.port}"))

    def session_id(self):
        [session] = self.sessions.ListSessions(ListSessionsRequest()).sessions
        return session.session_id

    def messages(self):
        return self.sessions.ListMessages(ListMessagesRequest(session_id=self.session_id())).messages

    def typed(self):
        return [message.learner_text for message in self.messages() if message.learner_text]

    def assert_all_shown_once(self, output):
        replies = "".join(f"{message.reply.text}\n\n" for message in self.messages() if message.HasField("reply"))
        assert output.startswith(replies + SCORE)


@pytest.fixture(params=PROGRAMS)
def start(request, tmp_path):
    clients = []

    def start(*arguments, **settings):
        clients.append(Client(PROGRAMS[request.param], tmp_path / f"client-{len(clients)}", *arguments, **settings))
        return clients[-1]

    yield start
    for client in clients:
        client.process.kill()
        client.process.wait()


@pytest.fixture
def meno(tmp_path):
    with Meno(tmp_path, "--judge", "off") as server:
        yield server


def test_it_shows_every_reply_and_then_the_grade(meno, start):
    client = start(meno.port)
    client.type(*ANSWERS)
    output = client.finish()
    assert Record(meno).typed() == ANSWERS
    Record(meno).assert_all_shown_once(output)


def test_a_turn_whose_response_is_lost_is_taken_once(meno, start):
    with Relay(meno.port) as relay:
        client, record = start(relay.port), Record(meno)
        client.wait_for("2/7 + 3/7")
        relay.loses_responses = True
        client.type(*ANSWERS)
        eventually(lambda: record.typed() == ANSWERS[:1])
        relay.cut()
        output = client.finish()
    assert record.typed() == ANSWERS
    record.assert_all_shown_once(output)


def test_it_waits_for_a_server_that_is_down(meno, start):
    client = start(meno.port)
    client.wait_for("2/7 + 3/7")
    meno.stop()
    client.type(*ANSWERS)
    time.sleep(0.3)
    meno.start()
    output = client.finish()
    Record(meno).assert_all_shown_once(output)


def test_an_answer_to_a_question_that_has_gone_costs_nothing(meno, start):
    client, record = start(meno.port), Record(meno)
    client.wait_for("2/7 + 3/7")
    for text in ANSWERS[:2]:
        record.sessions.SubmitTurn(SubmitTurnRequest(request_id=text, session_id=record.session_id(), text=text))
    client.type("5/14", *ANSWERS[2:])
    output = client.finish()
    assert "The session has moved on. What is 1/2 + 1/3?" in output and SCORE in output
    assert record.typed() == ANSWERS


def test_it_keeps_to_its_rate(tmp_path, start):
    # Sixty calls may come at once. With its start and its finish it makes three more, which come a second apart.
    lines = ["repeat"] * 57 + ANSWERS
    with Meno(tmp_path, "--judge", "off", "--learner-calls-per-minute", "60") as meno:
        began = time.monotonic()
        client = start(meno.port)
        client.type(*lines)
        assert SCORE in client.finish()
        assert time.monotonic() - began > 3
        assert Record(meno).typed() == lines


def test_it_needs_a_token_where_the_server_does(tmp_path, start):
    with Meno(tmp_path, "--judge", "off", has_auth=True) as meno:
        assert start(meno.port).finish(status=1).startswith("UNAUTHENTICATED: ")
        token = meno.token("platform", "host")
        client = start(meno.port, token=token)
        client.type(*ANSWERS)
        assert SCORE in client.finish()
        exam = start(meno.port, "objectives/food-chains.yaml", token=token)
        assert exam.finish().endswith("An instructor has yet to release the grade.\n")
