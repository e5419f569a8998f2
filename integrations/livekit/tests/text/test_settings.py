from dataclasses import replace

import pytest
from livekit import local_inference
from livekit.agents import inference, stt

from meno_livekit import speech
from meno_livekit.pipeline import new_session, turn_detection
from meno_livekit.settings import Job, Provider, Settings, SettingsError
from meno_livekit.speech.recognizer import Segment, confidence


class Plugin(stt.STT):
    def __init__(self, model):
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=True, keyterms=True))
        self.chosen = model

    async def _recognize_impl(self, buffer, **_):
        raise NotImplementedError


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MENO_AGENT_STT", "whisper"),
        ("MENO_AGENT_TTS", "https://speech.example.com/v1"),
        ("MENO_AGENT_STT_OPTIONS", "[1]"),
        ("MENO_AGENT_SILENCE_SECONDS", "10,soon"),
        ("MENO_AGENT_RETRY_SECONDS", "-1"),
        ("MENO_AGENT_THREADS", "inf"),
        ("MENO_AGENT_TURNS", "magic"),
        ("MENO_TLS_CA", "no/such/file"),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    with pytest.raises(SettingsError, match=name):
        Settings.read({name: value})


@pytest.mark.parametrize("metadata", ["", "[]", "{}", '{"session_id": 7}', '{"session_id": "a", "token": null}'])
def test_a_job_that_is_not_menos_is_refused(metadata):
    with pytest.raises(SettingsError, match="metadata"):
        Job.parse(metadata)


async def test_a_plugin_gets_its_options_and_the_vocabulary():
    settings = Settings.read({"MENO_AGENT_STT": f"{__name__}:Plugin", "MENO_AGENT_STT_OPTIONS": '{"model": "large"}'})
    recognizer = speech.recognizer(settings)
    session = new_session(settings, recognizer)
    speech.expect(session, ["meadow"])
    assert (recognizer.chosen, session.keyterms) == ("large", ["meadow"])


@pytest.mark.parametrize("source", ["no_such_plugin:STT", "builtins:object"])
def test_a_plugin_that_is_no_recogniser_is_named(source):
    with pytest.raises(SettingsError, match=source):
        speech.recognizer(replace(Settings(), stt=Provider(source)))


def test_turns_end_by_meaning_or_else_the_log_says_why_not(monkeypatch, caplog):
    assert isinstance(turn_detection(Settings()), inference.TurnDetector)

    def fail():
        raise MemoryError

    monkeypatch.setattr(local_inference, "init_eot", fail)
    assert turn_detection(Settings()) == "vad"
    assert "a pause ends each turn" in caplog.text


def test_no_confidence_is_told_apart_from_none_at_all():
    assert confidence([Segment("seven")]) == 0
    assert 0 < confidence([Segment("seven", -1, 1)]) < 0.01
    assert confidence([Segment("abc", 0, 0), Segment("d", 0, 1)]) == 0.75
