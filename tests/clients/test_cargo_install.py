"""`cargo install` from the repository's last commit. It is a whole build, so only `make test-install` runs it."""

import os
import shlex
import subprocess

from newcomer import REPOSITORY, assert_learns_a_built_in_example


def test_the_installed_program_runs_an_example_from_an_empty_folder(tmp_path):
    flags = shlex.split(os.environ.get("INSTALL_FLAGS", ""))
    command = ["cargo", "install", "--locked", "--git", REPOSITORY.as_uri(), "meno", "--root", tmp_path, *flags]
    subprocess.run(command, check=True)
    assert [file.name for file in (tmp_path / "bin").iterdir()] == ["meno"]
    assert_learns_a_built_in_example(tmp_path / "bin/meno", tmp_path / "home")
