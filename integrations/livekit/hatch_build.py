"""Generates the package `meno.v1` from the repository's protos: while a wheel is built, or when this file is run."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCE = Path(__file__).resolve().parent / "src"
PROTOS = SOURCE.parents[2] / "proto"


def generate() -> None:
    files = sorted(PROTOS.glob("meno/v1/*.proto"))
    if not files:
        raise FileNotFoundError(f"{PROTOS} has no protos: build from a checkout of the whole repository")
    shutil.rmtree(SOURCE / "meno", ignore_errors=True)
    outputs = [f"--python_out={SOURCE}", f"--grpc_python_out={SOURCE}"]
    types = [f"--mypy_out=quiet:{SOURCE}", f"--mypy_grpc_out=quiet,only_async:{SOURCE}"]
    # protoc looks for its plugins on the PATH.
    path = os.pathsep.join([os.environ.get("PATH", ""), sysconfig.get_path("scripts")])
    subprocess.run(
        [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTOS}", *outputs, *types, *files],
        check=True,
        env={**os.environ, "PATH": path},
    )
    (SOURCE / "meno/v1/__init__.py").touch()
    (SOURCE / "meno/v1/py.typed").touch()


class Stubs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        generate()


if __name__ == "__main__":
    generate()
