"""No Egress can be run here, so a server of the test's own answers LiveKit's client."""

from contextlib import aclosing
from dataclasses import replace

import pytest
from aiohttp import web
from livekit import api

from meno.v1.session_pb2 import MOVE_ANNOUNCE_RECORDING
from meno_livekit.client import Client
from meno_livekit.recording import Recorder
from tests.support.call import calling
from tests.support.faults import serving
from tests.support.meno import LIVEKIT_KEY, LIVEKIT_SECRET, SUMS, Host, new_id, until


class Egress:
    def __init__(self):
        self.started, self.stopped = [], []
        self.on_start = lambda: None
        self.livekit = None

    async def handle(self, request):
        body = await request.read()
        match request.match_info["method"]:
            case "ListEgress":
                running = [egress for egress in self.started if egress.egress_id not in self.stopped]
                response = api.ListEgressResponse(items=running)
            case "StartRoomCompositeEgress":
                self.on_start()
                wanted = api.RoomCompositeEgressRequest.FromString(body)
                response = api.EgressInfo(egress_id=f"EG_{new_id()}", room_composite=wanted)
                self.started.append(response)
            case "StopEgress":
                self.stopped.append(api.StopEgressRequest.FromString(body).egress_id)
                response = api.EgressInfo()
        return web.Response(body=response.SerializeToString(), content_type="application/protobuf")

    def recorder(self, job):
        return lambda client: Recorder(self.livekit, client, "room", job.recording_prefix, {"bucket": "audio"})


@pytest.fixture
async def egress():
    fake, app = Egress(), web.Application()
    app.router.add_post("/twirp/livekit.Egress/{method}", fake.handle)
    async with serving(app) as url, api.LiveKitAPI(url, LIVEKIT_KEY, LIVEKIT_SECRET) as fake.livekit:
        yield fake


@pytest.fixture
async def recorded(meno):
    async with Host(meno, "recorded") as host:
        yield await host.start(SUMS)


async def test_a_room_is_recorded_once_the_learner_is_told_and_linked_once(recorded, egress, settings):
    job, said_before = await recorded.job(), []
    async with calling(settings, job, recorder=egress.recorder(job)) as call:
        egress.on_start = lambda: said_before.extend(message.text_content for message in call.said)
        await until(lambda: egress.started)
        await call.type("12")
    async with calling(settings, job, recorder=egress.recorder(job)) as call:
        await call.greeting()
        await call.type("17")

    assert recorded.opening.moves[0] == MOVE_ANNOUNCE_RECORDING
    assert said_before == [recorded.opening.spoken]
    [started], [linked] = egress.started, await recorded.exchanges("room_recording")
    [file] = started.room_composite.file_outputs
    assert linked.room_recording.egress_id == started.egress_id
    assert (file.filepath, file.s3.bucket) == (job.recording_prefix + linked.room_recording.name, "audio")


async def test_a_tenant_that_does_not_record_gives_no_prefix_and_an_egress_would_be_stopped(host, egress, settings):
    job = await (await host.start(SUMS)).job()
    assert not job.recording_prefix
    async with aclosing(Client(settings.server, job)) as client:
        await egress.recorder(replace(job, recording_prefix="default/"))(client).start()
    [started] = egress.started
    assert egress.stopped == [started.egress_id]


async def test_the_lesson_goes_on_if_the_egress_fails(recorded, egress, settings):
    def refuse():
        egress.on_start = lambda: None
        refused.append(True)
        raise web.HTTPBadRequest

    job, refused, egress.on_start = await recorded.job(), [], refuse
    async with calling(settings, job, recorder=egress.recorder(job)) as call:
        await until(lambda: refused)
        await call.type("12")
        await call.type("17")
    assert await recorded.turns() == ["12", "17"]
    assert len(await recorded.exchanges("room_recording")) == 1
