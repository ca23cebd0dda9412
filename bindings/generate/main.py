"""Rewrites every file that is generated from the public headers, or checks that none is stale."""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import csharp
import headers
import reference
import rules
import typescript

# Each gives the texts of its files, by their paths from the repository's root.
GENERATORS: list[Callable[[], dict[str, str]]] = [
    reference.files,
    typescript.files,
    csharp.files,
]

# One with 64-bit pointers, one with 32-bit pointers, and one that aligns 64-bit numbers to 4 bytes.
TARGETS = ("x86_64", "wasm32", "i686-linux")


def stale_files(root: Path) -> Iterator[tuple[str, str]]:
    """The files under `root` that differ from what the headers give, with their right texts."""
    for generate in GENERATORS:
        for name, text in generate().items():
            path = root / name
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                yield name, text


def main(arguments: list[str], root: Path = headers.ROOT) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["write", "check"])
    action = parser.parse_args(arguments).action
    faults = sorted({fault for target in TARGETS for fault in rules.faults(headers.parse(target))})
    for name, text in stale_files(root):
        if action == "check":
            faults.append(f"{name}: is stale; run bindings/generate/run.sh")
            continue
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8", newline="\n")
        print(f"wrote {name}")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except headers.HeaderError as error:
        sys.exit(str(error))
