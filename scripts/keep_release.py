"""Keeps a release's API, and stores that it wrote, in tests/released/VERSION. docs/releases.md says what for."""

import argparse
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import grpc
from google.protobuf import descriptor_pb2, json_format, message_factory, proto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message

REPOSITORY = Path(__file__).resolve().parents[1]
PATIENCE_SECONDS = 60
T = TypeVar("T")


def run(*command: str | Path, **options: Any) -> str:
    return str(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout)


def eventually(what: str, probe: Callable[[], T | None]) -> T:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (value := probe()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.05)
    return value


class Api:
    """Makes calls from the API's image alone, and keeps those that later versions must answer in the same way."""

    def __init__(self, image: Path, channel: grpc.Channel) -> None:
        self.channel = channel
        self.kept: list[dict[str, Any]] = []
        self.pool = DescriptorPool()
        for file in descriptor_pb2.FileDescriptorSet.FromString(image.read_bytes()).file:
            self.pool.Add(file)

    def stream(self, name: str, **fields: Any) -> tuple[Message, list[Any]]:
        service, method = name.split("/")
        found = self.pool.FindMethodByName(f"meno.v1.{service}.{method}")
        if "request_id" in found.input_type.fields_by_name:
            fields["request_id"] = str(uuid.uuid4())
        request = message_factory.GetMessageClass(found.input_type)(**fields)
        response_type = message_factory.GetMessageClass(found.output_type)
        # On the wire, a unary call is a stream of one.
        send = self.channel.unary_stream(f"/meno.v1.{name}", type(request).SerializeToString, response_type.FromString)
        return request, list(send(request, timeout=PATIENCE_SECONDS))

    def call(self, name: str, **fields: Any) -> Any:
        return self.stream(name, **fields)[1][0]

    def keep(self, name: str, **fields: Any) -> Any:
        request, [response] = self.stream(name, **fields)
        as_json = json_format.MessageToDict
        self.kept.append({"method": f"meno.v1.{name}", "request": as_json(request), "response": as_json(response)})
        return response

    def publish(self, example: str, edit: tuple[str, str] = ("", "")) -> None:
        file = REPOSITORY / "examples" / example
        source = file.read_text().replace(*edit).encode()
        self.call("ContentService/PublishContent", content_id=file.stem, file_name=file.name, source=source)


class Learner:
    """Its starts and turns are kept too, since a repeat must get the first response from any later version."""

    def __init__(self, api: Api, name: str, content_id: str, **fields: Any) -> None:
        self.api = api
        fields |= {"learner_id": name.lower(), "learner_name": name, "content_id": content_id, "context_id": "5b"}
        self.session = api.keep("SessionService/StartSession", **fields).session
        self.id = self.session.session_id

    def turn(self, **said: Any) -> None:
        sequence = self.session.sequence
        taken = self.api.keep("SessionService/SubmitTurn", session_id=self.id, expected_sequence=sequence, **said)
        self.session = taken.session

    def say(self, *texts: str) -> None:
        for text in texts:
            self.turn(text=text)

    def choose(self, *, rightly: bool) -> None:
        key = self.api.call("SessionService/ReplaySession", session_id=self.id).open_key.choice
        self.turn(option_label=next(it.label for it in key.options if (it.label == key.correct_label) == rightly))

    def grade(self) -> Any:
        def graded() -> Any:
            try:
                return self.api.call("AssessmentService/GetAssessment", session_id=self.id).assessment
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.NOT_FOUND:
                    raise
                return None

        return eventually("a session is graded", graded)


def teach(api: Api) -> None:
    lesson = "why-ice-floats"
    api.publish(f"lessons/{lesson}.md")
    ada = Learner(api, "Ada", lesson)
    ada.turn(action="ACTION_HINT")
    ada.turn(action="ACTION_DISPUTE")
    ada.choose(rightly=False)
    while ada.session.HasField("prompt"):
        ada.choose(rightly=True)
    item_id = ada.grade().items[0].item_id
    api.call("AssessmentService/AppealGrade", session_id=ada.id, item_id=item_id, reason="I misread the first one.")
    change = {"items": [{"item_id": item_id, "score": 1}], "reason": "The question was unclear."}
    api.call("ReviewService/OverrideGrade", session_id=ada.id, change=change)
    api.call("ReviewService/ResolveAppeal", session_id=ada.id, reply="You have the mark now.")

    # Left open, and resumed once.
    Learner(api, "Zoë", lesson).choose(rightly=True)
    Learner(api, "Zoë", lesson).choose(rightly=False)

    ben = Learner(api, "Ben", lesson)
    api.call("VoiceService/ReportInterruption", session_id=ben.id, heard_ms=300)
    api.call("VoiceService/ReportSilence", session_id=ben.id, duration_ms=10_000)
    ben.turn(speech={"transcript": "the first one", "confidence": 0.3})
    ben.turn(speech={"transcript": "yes", "confidence": 0.95})
    ben.say("I am scared to go home because my stepdad hits me")
    api.call("SessionService/CloseSession", session_id=ben.id)
    ben.grade()
    [flag] = eventually("a flag is listed", lambda: api.call("ReviewService/ListSafetyFlags").flags)
    api.call("ReviewService/AcknowledgeSafetyFlag", session_id=ben.id, sequence=flag.sequence, note="Seen to.")

    # Its turns cannot be sent again, so none is kept.
    api.call("SessionService/StartSession", learner_id="erased", content_id=lesson)
    api.call("RecordsService/EraseLearner", learner_id="erased")

    question = api.call("QuestionBankService/ListQuestions", content_id=lesson).entries[-1].question
    api.call("QuestionBankService/RejectQuestion", content_id=lesson, question_id=question.question_id, reason="Easy.")
    api.keep("QuestionBankService/ListQuestions", content_id=lesson)


def practise(api: Api) -> None:
    api.publish("packs/geometry.yaml")
    api.publish("problems/fractions.yaml")
    ada = Learner(api, "Ada", "fractions")
    ada.say("5/7", "I added the tops and kept the bottom.", "2/5", "I don't know", "skip", "3/4")
    ada.turn(action="ACTION_FINISH")
    ada.grade()

    # Left open on the first version, in a second sitting.
    first = Learner(api, "Zoë", "fractions")
    Learner(api, "Zoë", "fractions", restart=True).say("5/14")
    first.grade()

    api.publish("problems/fractions.yaml", edit=("weight: 2", "weight: 3"))
    plan = {"session_id": ada.id, "reason": "The last problem counts for more."}
    regrade_id = api.call("ReviewService/StartRegrade", plan=plan).regrade.regrade_id
    eventually("a regrade is done", lambda: api.call("ReviewService/GetRegrade", regrade_id=regrade_id).regrade.done)
    api.keep("ReviewService/ListRegradeResults", regrade_id=regrade_id)


def examine(api: Api) -> None:
    api.publish("objectives/food-chains.yaml")
    ada, ben, zoe = (Learner(api, name, "food-chains") for name in ("Ada", "Ben", "Zoë"))
    ada.say("Ready.", "Plants eat soil.", "Wait, I meant that plants make their own food using sunlight.")
    ada.say("Animals get energy by eating plants or other animals.", "There would be lots of bunnies.")
    ada.turn(action="ACTION_FINISH")
    ada.grade()
    note = {"text": "Well explained.", "shared": True}
    api.call("ReviewService/AnnotateGrade", session_id=ada.id, annotation=note)
    change = {"items": [{"item_id": "change", "score": 0.5}], "reason": "Bunnies are rabbits."}
    api.call("ReviewService/OverrideGrade", session_id=ada.id, change=change, release=True)

    # One waits for an instructor, and one is left open.
    ben.say("Ready.", "I don't know.")
    ben.turn(action="ACTION_FINISH")
    ben.grade()
    zoe.say("Ready.", "Plants make their own food using sunlight.")


def fill(api: Api, folder: Path) -> None:
    """Plays a small class, and writes down what Meno then says of it."""
    teach(api)
    practise(api)
    examine(api)

    for content in api.keep("ContentService/ListContent").content:
        for version in range(1, content.version + 1):
            wanted = {"version": version, "include_outline": True, "include_source": True}
            api.keep("ContentService/GetContent", content_id=content.content_id, **wanted)
    for session in api.keep("SessionService/ListSessions").sessions:
        api.keep("SessionService/ReplaySession", session_id=session.session_id)
        api.keep("SessionService/ListMessages", session_id=session.session_id)
        if not session.HasField("prompt"):
            api.keep("AssessmentService/GetAssessment", session_id=session.session_id)
    api.keep("ReportService/ListGrades")
    api.keep("ReviewService/ListReviewQueue")
    api.keep("ReviewService/ListDisputes")
    api.keep("ReviewService/ListSafetyFlags", include_acknowledged=True)
    (folder / "calls.json").write_text(json.dumps(api.kept))


def keep_events(api: Api, folder: Path) -> None:
    _, exported = api.stream("RecordsService/ExportEvents")
    with (folder / "events.binpb").open("wb") as file:
        for response in exported:
            proto.serialize_length_prefixed(response, file)  # type: ignore[arg-type]


@contextmanager
def running(command: list[str | Path], log: Path, ready: str, **options: Any) -> Iterator[re.Match[str]]:
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, **options)

    def said() -> re.Match[str] | None:
        if process.poll() is not None:
            raise RuntimeError(f"{command[0]} ended")
        return re.search(ready, log.read_text())

    try:
        yield eventually(f"{command[0]} is ready", said)
    except Exception:
        print(log.read_text(), file=sys.stderr)
        raise
    finally:
        process.send_signal(signal.SIGINT)
        process.wait()


def postgres_program(name: str) -> Path:
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return found[-1] if found else Path(name)


@contextmanager
def postgres(log: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as data, socket.socket() as probe:
        # PostgreSQL refuses to run as root.
        options: dict[str, Any] = {"cwd": "/", "user": "nobody" if os.geteuid() == 0 else None}
        if options["user"]:
            shutil.chown(data, options["user"])
        settings = ["-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync"]
        run(postgres_program("initdb"), "-D", data, *settings, **options)
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
        probe.close()
        command: list[str | Path] = [postgres_program("postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""]
        with running(command, log, "ready to accept connections", **options):
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"


def portable_dump(url: str) -> str:
    """Plain statements, without the lines that only psql or only a newer server reads."""
    dump = run(postgres_program("pg_dump"), "--no-owner", "--no-privileges", "--inserts", url)
    return re.sub(r"(?m)^(\\(un)?restrict |SET transaction_timeout ).*\n", "", dump)


def make_stores(program: Path, image: Path, scratch: Path) -> list[Path]:
    def serve_and_fill(folder: Path, *store: str | Path) -> None:
        folder.mkdir()
        serve: list[str | Path] = [program, "serve", "--listen", "127.0.0.1:0", "--judge", "off", *store]
        # The events are read after a restart, when no transaction can be holding any back.
        for work in (fill, keep_events):
            with (
                running(serve, scratch / "meno.log", r"listening on http://([\d.:]+)\s", env={}) as said,
                grpc.insecure_channel(said[1], [("grpc.enable_http_proxy", 0)]) as channel,
            ):
                work(Api(image, channel), folder)

    on_sqlite, on_postgres = scratch / "sqlite", scratch / "postgres"
    serve_and_fill(on_sqlite, "--data-dir", on_sqlite / "data")
    run(program, "export", on_sqlite / "export.meno", "--data-dir", on_sqlite / "data", env={})
    with postgres(scratch / "postgres.log") as url:
        serve_and_fill(on_postgres, "--database-url", url)
        (on_postgres / "dump.sql").write_text(portable_dump(url))
    return [on_sqlite, on_postgres]


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the release's `meno`, built from this checkout")
    parser.add_argument("--replace", action="store_true", help="make it again, for a version that nobody has yet")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    if not program.is_file():
        parser.error(f"{program} is not a file")
    release = REPOSITORY / "tests/released" / run(program, "--version").split()[1]
    if release.exists() and not arguments.replace:
        parser.error(f"{release.name} is already kept; raise the version, or add --replace")

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        image, stores = scratch / "api.binpb", scratch / "stores.tar.gz"
        run("buf", "build", "--path", "meno/v1", "--exclude-source-info", "-o", image, cwd=REPOSITORY / "proto")
        with tarfile.open(stores, "w:gz") as archive:
            for folder in make_stores(program, image, scratch):
                archive.add(folder, folder.name, filter=anonymous)
        release.mkdir(parents=True, exist_ok=True)
        for file in (image, stores):
            shutil.copy(file, release)
    print(f"Kept {release.relative_to(REPOSITORY)}.")


if __name__ == "__main__":
    main()
