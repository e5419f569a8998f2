"""A `meno serve` process, and the tokens for it."""

import os
import re
import subprocess
import time
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
SECRET = ["--auth-secret", "what the browser tests' tokens are signed with"]


class Meno:
    def __init__(self, folder, *flags, has_auth=False):
        self.has_auth = has_auth
        self.folder = folder
        self.flags = [*flags, *(SECRET if has_auth else [])]
        self.port = 0
        self.start()

    def start(self):
        log = self.folder / "log"
        self.folder.mkdir(exist_ok=True)
        command = [os.environ["MENO_BIN"], "serve", "--data-dir", self.folder, "--listen", f"127.0.0.1:{self.port}"]
        own = {name: value for name, value in os.environ.items() if not name.startswith("MENO_")}
        with log.open("w") as output:
            self.process = subprocess.Popen([*command, *self.flags], stdout=output, stderr=output, env=own)
        deadline = time.monotonic() + 120
        while not (said := re.search(r"listening on http://127.0.0.1:(\d+)", log.read_text())):
            assert self.process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)
        self.port = int(said[1])
        self.url = f"http://localhost:{self.port}"

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def token(self, role, subject, *claims):
        command = [os.environ["MENO_BIN"], "token", "--role", role, "--sub", subject, *claims, *SECRET]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def link(self, path, role, subject, *claims):
        return self.url + path + (f"?token={self.token(role, subject, *claims)}" if self.has_auth else "")
