"""The agent's local models as OpenAI's two audio endpoints, on loopback. It is for tests and trials: it has no key."""

import argparse
import asyncio
import contextlib
from dataclasses import asdict

import av
from aiohttp import web

from meno_livekit.settings import Settings
from meno_livekit.speech import downloads
from meno_livekit.speech.piper import Piper
from meno_livekit.speech.whisper import Whisper

from .devices import decode, encode
from .faults import serving

FORMATS = {"mp3": ("mp3", "libmp3lame", "audio/mpeg"), "opus": ("ogg", "libopus", "audio/ogg")}


def refusal(message):
    return web.json_response({"error": {"message": message, "type": "invalid_request_error"}}, status=400)


class SpeechServer:
    def __init__(self, whisper, piper):
        self._whisper, self._piper = whisper, piper
        self.last_prompt = None
        self.app = web.Application(client_max_size=25 << 20)
        self.app.router.add_post("/v1/audio/transcriptions", self._transcribe)
        self.app.router.add_post("/v1/audio/speech", self._speak)

    async def _transcribe(self, request):
        form = await request.post()
        if not isinstance(form.get("file"), web.FileField):
            return refusal("file is required")
        self.last_prompt = form.get("prompt", "")
        with form["file"].file as file:
            recording = file.read()
        try:
            language = form.get("language", "en")
            segments = await asyncio.to_thread(self._whisper.transcribe, recording, language, self.last_prompt)
        except (av.FFmpegError, IndexError):
            return refusal("The audio file could not be decoded or its format is not supported.")
        result = {"text": "".join(segment.text for segment in segments).strip()}
        if form.get("response_format") == "verbose_json":
            result["segments"] = [asdict(segment) for segment in segments]
        return web.json_response(result)

    async def _speak(self, request):
        body = await request.json()
        if not body.get("input", "").strip():
            return refusal("input is required")
        audio, media_type = await self._piper.say(body["input"], 120), "audio/wav"
        if wanted := FORMATS.get(body.get("response_format", "mp3")):
            container, codec, media_type = wanted
            audio = await asyncio.to_thread(lambda: encode(decode(audio), container, codec))
        return web.Response(body=audio, content_type=media_type)


async def main(port):
    settings = Settings.read()
    whisper = Whisper(downloads.whisper(settings), settings.threads)
    async with (
        contextlib.aclosing(Piper(downloads.piper_voice(settings), settings.tts.options)) as piper,
        serving(SpeechServer(whisper, piper).app, port) as url,
    ):
        await piper.say("Hello.", 120)
        print(f"meno serve --stt-url {url}/v1 --tts-url {url}/v1", flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main(parser.parse_args().port))
