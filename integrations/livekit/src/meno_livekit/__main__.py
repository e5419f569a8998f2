"""The command `meno-livekit`."""

import argparse
import os
import sys

from .settings import Settings, SettingsError


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="meno-livekit",
        description="Carries Meno's sessions into LiveKit rooms. Its settings are variables: see docs/livekit.md.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser("start", help="take jobs from the server at LIVEKIT_URL")
    start.add_argument("--log-level", default="info", choices=["debug", "info", "warn", "error"])
    commands.add_parser("fetch", help="download the local speech models now")
    arguments = parser.parse_args()
    try:
        settings = Settings.read()
        if arguments.command == "start":
            _start(settings, arguments.log_level)
        else:
            _fetch(settings)
    except (SettingsError, OSError) as error:
        sys.exit(f"meno-livekit: {error}")


# LiveKit takes seconds to import, which `--help` and a wrong setting should not wait for.
def _fetch(settings: Settings) -> None:
    from . import speech

    speech.fetch(settings)


def _start(settings: Settings, log_level: str) -> None:
    if missing := [name for name in ("LIVEKIT_URL", "LIVEKIT_API_KEY", "LIVEKIT_API_SECRET") if not os.getenv(name)]:
        raise SettingsError(f"set {', '.join(missing)}")

    from livekit.agents import cli

    from . import speech, worker

    # What is wrong with a provider shows now, and not in each job.
    speech.recognizer(settings)
    speech.synthesizer(settings)
    sys.argv[1:] = ["start", "--log-level", log_level]
    cli.run_app(worker.new_server(settings))


if __name__ == "__main__":
    main()
