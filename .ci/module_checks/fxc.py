"""Has Microsoft's older compiler, FXC, judge the HLSL."""

import re

from .server import Server
from .suite import Json, gl, microsoft

VERSION = "10.0"
# What docs/modules.md says that it cannot do.
LIMITS = {"X3500": "a write through an index that varies"}


def start_fxc() -> None:
    microsoft.set_up(VERSION)


def compile_with_fxc(server: Server, case: Json) -> str:
    code, refusal = server.code_or_refusal(case, "hlsl")
    if refusal:
        return refusal
    for entry, profile in (("vs_main", "vs_5_1"), ("fs_main", "ps_5_1")):
        # The suite's entry point is always `main`.
        source = re.sub(rf"\b{entry}\(", "main(", re.sub(r"\bmain\(", "main_0_(", code))
        has_compiled, log = microsoft.compile_once(VERSION, source, profile, microsoft.LEVEL_0)
        if not has_compiled:
            error = re.search(r"error (X\d+).*", log)
            if error and error[1] in LIMITS:
                return f"FXC lacks {LIMITS[error[1]]}"
            raise gl.Failure(error[0] if error else log)
    return "FXC compiles both stages"
