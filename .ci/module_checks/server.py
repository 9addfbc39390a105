"""Translates through the draw-server."""

import json
import os
import re
import subprocess
from pathlib import Path

from .suite import Json, gl

# The one refusal that a pair may get, and only from WGSL and HLSL.
LACKING = re.compile(r"'\w+' : \w+ has nothing like this")
# Linking is held to these, and a case states only what it needs to compile.
ROOMY = {
    **dict.fromkeys(["MaxVertexAttribs", "MaxVertexUniformBlocks", "MaxFragmentUniformBlocks"], 16),
    **dict.fromkeys(["MaxVertexTextureImageUnits", "MaxTextureImageUnits"], 32),
    **dict.fromkeys(["MaxVaryingVectors", "MaxVertexOutputVectors", "MaxFragmentInputVectors"], 31),
    "MaxCombinedTextureImageUnits": 64,
}
MESA = {
    "GALLIUM_DRIVER": "llvmpipe",
    "DRAW_USE_LLVM": "1",
    # Optimising would take far longer than drawing a few pixels. Bytes are filtered as floats.
    "GALLIVM_PERF": "nopt,no_aos_sampling",
    "LP_NUM_THREADS": "0",
    "NODEVICE_SELECT": "1",
}


class Server:
    def __init__(self, path: Path) -> None:
        self.path, self.environment = path, {**os.environ, **MESA}
        self.start()

    def start(self) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([self.path], stdin=pipe, stdout=pipe, text=True, env=self.environment)

    def ask(self, request: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer: Json = json.loads(self.process.stdout.readline() or "{}")
        if not answer:
            status = self.process.wait()
            self.start()
            raise gl.Failure(f"the server ended with status {status}")
        if "error" in answer:
            raise gl.Failure(answer["error"])
        return answer

    def translate(self, case: Json, to: str, **choices: object) -> Json:
        resources = {**case.get("resources", {}), **ROOMY, "FragmentPrecisionHigh": 1}
        pair = {key: case[key] for key in ("vertex", "fragment", "spec")}
        return self.ask({**pair, "to": to, "resources": resources, **choices})

    def code_or_refusal(self, case: Json, to: str) -> tuple[str, str]:
        try:
            return self.translate(case, to)["code"], ""
        except gl.Failure as failure:
            if not (refusal := LACKING.search(str(failure))):
                raise
            return "", f"refused: {refusal[0]}"
