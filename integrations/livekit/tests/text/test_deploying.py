import asyncio
import os
import subprocess
import sys
import zipfile

import pytest
import yaml
from aiohttp import ClientSession, web
from livekit.protocol.agent import RegisterWorkerResponse, ServerMessage, WorkerMessage

from tests.support.faults import serving
from tests.support.meno import LIVEKIT_KEY, LIVEKIT_SECRET, PATIENCE, REPOSITORY, free_port

COMPONENT = "app.kubernetes.io/component"


@pytest.mark.parametrize("overlay", ["development", "production"])
def test_the_component_joins_an_overlay(overlay, tmp_path):
    def path(name):
        return os.path.relpath(REPOSITORY / "k8s" / name, tmp_path)

    kustomization = {
        "namespace": "a",
        "resources": [path(f"overlays/{overlay}")],
        "components": [path("components/livekit")],
    }
    (tmp_path / "kustomization.yaml").write_text(yaml.safe_dump(kustomization))
    built = subprocess.run(["kustomize", "build", tmp_path], check=True, stdout=subprocess.PIPE).stdout
    specs = {(each["kind"], each["metadata"]["name"]): each.get("spec") for each in yaml.safe_load_all(built)}

    template = specs["Deployment", "meno-livekit"]["template"]
    pod, [container] = template["spec"], template["spec"]["containers"]
    session = specs["Deployment", "meno-session"]["template"]["spec"]
    assert pod["securityContext"] == session["securityContext"]
    assert container["securityContext"] == session["containers"][0]["securityContext"]

    agent = {"podSelector": {"matchLabels": {COMPONENT: template["metadata"]["labels"][COMPONENT]}}}
    to_session = {"to": [{"podSelector": {"matchLabels": {COMPONENT: "session"}}}], "ports": [{"port": 50051}]}
    assert to_session in specs["NetworkPolicy", "meno-livekit"]["egress"]
    assert specs["NetworkPolicy", "meno-livekit-session"]["ingress"] == [{"from": [agent], "ports": [{"port": 50051}]}]


def test_a_wheel_has_the_stubs(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, check=True, cwd=REPOSITORY / "integrations/livekit")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {"meno/v1/voice_pb2_grpc.py", "meno_livekit/__main__.py", "meno_livekit/py.typed"} < {*wheel.namelist()}


async def test_the_command_registers_with_livekit_and_stops_when_asked():
    registered = asyncio.get_running_loop().create_future()

    async def agents(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            if (said := WorkerMessage.FromString(message.data)).HasField("register"):
                await socket.send_bytes(
                    ServerMessage(register=RegisterWorkerResponse(worker_id="w")).SerializeToString()
                )
                registered.set_result(said.register.agent_name)
        return socket

    app, health = web.Application(), free_port()
    app.router.add_get("/agent", agents)
    async with serving(app) as url, ClientSession() as http:
        env = {"LIVEKIT_URL": url, "LIVEKIT_API_KEY": LIVEKIT_KEY, "LIVEKIT_API_SECRET": LIVEKIT_SECRET}
        env |= {name: os.environ[name] for name in os.environ if name.startswith("PYTHON")}
        env |= {"MENO_AGENT_HEALTH_PORT": str(health), "MENO_AGENT_STT": url, "MENO_AGENT_TTS": url}
        env |= {"MENO_AGENT_STT_MODEL": "a", "MENO_AGENT_TTS_MODEL": "b"}
        worker = await asyncio.create_subprocess_exec(sys.executable, "-m", "meno_livekit", "start", env=env)
        try:
            assert await asyncio.wait_for(registered, PATIENCE) == "meno"
            async with http.get(f"http://127.0.0.1:{health}/") as response:
                assert response.status == 200
        finally:
            worker.terminate()
            status = await worker.wait()
    assert status == 0
