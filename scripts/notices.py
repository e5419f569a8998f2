"""Prints the licences of the crates that are linked into `meno`, which ask to go wherever the program does."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[1]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 100


def output(*command: str) -> str:
    return subprocess.run(command, cwd=REPOSITORY, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked() -> list[dict[str, Any]]:
    tree = output(
        "cargo", "tree", "--locked", "--package", "meno", "--edges", "normal,no-proc-macro", "--prefix", "none"
    )
    names = {tuple(line.split()[:2]) for line in tree.splitlines()}
    host = output("rustc", "--print", "host-tuple").strip()
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", host))
    return [
        crate for crate in metadata["packages"] if crate["source"] and (crate["name"], f"v{crate['version']}") in names
    ]


def texts(crate: dict[str, Any]) -> set[str]:
    """From its whole folder, since the C sources that a crate bundles have their own."""
    files = (file for file in Path(crate["manifest_path"]).parent.rglob("*") if LICENCE_FILE.match(file.name))
    found = {file.read_text("utf-8", "replace").strip() for file in files if file.is_file() and file.suffix != ".rs"}
    authors = ", ".join(crate["authors"]) or "its authors"
    return found or {
        f"Copyright {authors}: {crate['repository']}\nIts licence's standard text is elsewhere in this file."
    }


def main() -> None:
    users: dict[str, list[str]] = defaultdict(list)
    for crate in linked():
        for text in sorted(texts(crate)):
            users[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    for text, crates in users.items():
        sys.stdout.buffer.write("\n".join([RULE, *crates, RULE, "", text, "", ""]).encode())


if __name__ == "__main__":
    main()
