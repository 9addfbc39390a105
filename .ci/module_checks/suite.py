"""The shared suites, and their own code."""

import importlib
import json
import sys
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parents[3] / "shared/suite"

sys.path.insert(0, str(FOLDER))
gl: Any = importlib.import_module("shsuite.gl")
microsoft: Any = importlib.import_module("shsuite.microsoft")
run: Any = importlib.import_module("shsuite.run")

Json = dict[str, Any]
# An object of one of the suite's classes.
SuiteObject = Any


def cases(suite: str) -> list[Json]:
    return [json.loads(line) for line in (FOLDER / f"cases/{suite}.jsonl").read_bytes().splitlines()]
