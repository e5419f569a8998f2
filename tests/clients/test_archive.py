"""What `make dist` packs, unpacked outside the checkout."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from newcomer import REPOSITORY, assert_learns_a_built_in_example, run


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    # A debug build is large.
    settings = {**os.environ, "DIST_DIR": str(folder), "DIST_GZIP_LEVEL": "1"}
    yield Path(run(REPOSITORY / "scripts/dist", env=settings).strip())
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def unpacked(archive):
    run("tar", "-xzf", archive, cwd=archive.parent)
    return archive.with_name(archive.name.removesuffix(".tar.gz"))


def test_it_is_named_for_its_version_and_has_a_checksum(archive, unpacked):
    assert archive.name.startswith("-".join(run(unpacked / "meno", "--version").split()) + "-")
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert Path(f"{archive}.sha256").read_text() == f"{digest}  {archive.name}\n"


def test_it_holds_the_public_contract_and_nothing_generated(unpacked):
    files = {str(file.relative_to(unpacked)) for file in unpacked.rglob("*") if file.is_file()}
    assert {"LICENSE", "README.md", "docs/api.md", "examples/clients/python/client.py"} <= files
    public = {str(file.relative_to(REPOSITORY)) for file in REPOSITORY.glob("proto/meno/v1/*")}
    assert {file for file in files if file.startswith("proto/")} == public
    assert [file for file in files if "_pb" in file or "node_modules" in file] == []


def test_it_has_the_licences_of_what_is_linked_in(unpacked):
    notices = (unpacked / "THIRD-PARTY-LICENSES").read_text()
    assert "\ntokio 1." in notices and "Tokio Contributors" in notices
    assert "\nproptest " not in notices and "\nmeno-" not in notices


def test_the_program_alone_runs_an_example(unpacked, tmp_path):
    (tmp_path / "meno").hardlink_to(unpacked / "meno")
    assert_learns_a_built_in_example(tmp_path / "meno", tmp_path / "home")
    (tmp_path / "meno").unlink()


def test_each_shell_has_completions(unpacked):
    scripts = {file.name: file.read_text() for file in (unpacked / "completions").iterdir()}
    assert set(scripts) == {"meno.bash", "_meno", "meno.fish", "_meno.ps1", "meno.elv"}
    assert len(set(scripts.values())) == 5 and all("fetch-judge" in script for script in scripts.values())


@pytest.mark.parametrize(("typed", "offered"), [("meno ser", "serve"), ("meno learn --exa", "--example")])
def test_bash_completes(unpacked, typed, offered):
    script = """
        source completions/meno.bash
        function=$(complete -p meno | sed -E 's/.* -F ([^ ]+).*/\\1/')
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        "$function" meno "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[@]}"
    """
    assert run("bash", "-c", script, "bash", *typed.split(), cwd=unpacked).split() == [offered]
