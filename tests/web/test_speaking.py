"""The record button, with real recognition and synthesis. `make test-voice` runs it."""

import json
import os
import signal
import subprocess
import urllib.request

import pytest
from content import sums
from person import Person, launch
from playwright.sync_api import expect
from server import REPOSITORY, Meno

ANSWER = "I think the answer is twelve."


@pytest.fixture(scope="module")
def speech_url():
    command = ["make", "--silent", "--directory", REPOSITORY / "integrations/livekit", "speech-server", "PORT=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as server:
        yield next(line for line in server.stdout if "--stt-url" in line).split()[-1]
        os.killpg(server.pid, signal.SIGTERM)


@pytest.fixture
def microphone(speech_url, tmp_path):
    request = json.dumps({"input": ANSWER, "response_format": "wav"}).encode()
    with urllib.request.urlopen(f"{speech_url}/audio/speech", request) as spoken:
        (tmp_path / "answer.wav").write_bytes(spoken.read())
    capture = f"--use-file-for-fake-audio-capture={tmp_path}/answer.wav%noloop"
    return ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", capture]


def test_an_answer_is_spoken_heard_back_and_played_in_review(playwright, speech_url, microphone, tmp_path):
    (tmp_path / "tenants.yaml").write_text("default: { record_audio: true }")
    flags = [f"--stt-url={speech_url}", f"--tts-url={speech_url}", "--speech-timeout-ms=60000"]
    flags += [f"--tenants={tmp_path}/tenants.yaml", f"--recordings={tmp_path}/recordings"]
    with Meno(tmp_path / "data", *flags) as meno, launch(playwright, *microphone) as browser:
        person = Person(browser, meno)
        person.publish("counting.yaml", sums(dozen=12))
        session = person.learn("counting", "ada")
        person.sees("your voice is recorded")

        def speak():
            person.button("Speak").click()
            expect(person.button("Stop and send")).to_be_visible()
            # The file plays in real time.
            person.page.wait_for_timeout(4_000)
            with person.page.expect_response(lambda it: "/speech" in it.url and it.request.method == "GET") as heard:
                person.turn(person.button("Stop and send").click)
            assert heard.value.headers["content-type"] == "audio/mpeg"

        speak()
        if "I heard" in person.reply.inner_text():
            person.say("yes")
        expect(person.reply).to_contain_text("Correct")
        expect(person.page.locator(".mine").first).to_contain_text("I think the answer is")
        speak()
        person.audit()
        person.finish()
        person.follow("See my result")
        person.sees("50%")

        person.go(f"/review/{session}")
        played = "async (audio) => { await audio.play(); return audio.readyState }"
        assert person.page.locator("audio").last.evaluate(played) > 0
        person.audit()
        assert person.faults == []
