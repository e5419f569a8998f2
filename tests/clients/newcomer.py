"""Someone who has the program and nothing else."""

import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
# Right answers and their explanations for the first two problems, and then the end.
ANSWERS = "5/7\nI added the tops.\n5/6\nI found a common denominator.\n/finish\n"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_learns_a_built_in_example(program, home):
    home.mkdir()
    alone = {"cwd": home, "env": {"HOME": str(home)}}
    assert "fractions" in run(program, "examples", **alone)
    said = run(program, "learn", "--example", "fractions", input=ANSWERS, **alone)
    # Two of six, since the last problem counts twice.
    assert "2/7 + 3/7" in said and "Score: 33.3%" in said, said
