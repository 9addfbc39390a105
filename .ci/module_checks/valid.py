"""Has spirv-val and Chromium judge the modules."""

import json
import os
import re
import subprocess
import tempfile
from array import array
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from .server import Server
from .suite import Json, gl

PAGE = """<script>
(async () => {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  for (const [id, code] of Object.entries(%s)) {
    device.pushErrorScope("validation");
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    await device.popErrorScope();
    const error = messages.find(message => message.type == "error");
    console.log(`VERDICT ${encodeURIComponent(JSON.stringify([id, error?.message]))} `);
  }
})().catch(console.log).finally(() => console.log("FINISHED"));
</script>"""


def validate(server: Server, case: Json, wgsl: dict[str, str]) -> Iterator[str]:
    words = array("I", server.translate(case, "spirv", wants_spirv=True)["spirv"]).tobytes()
    checked = subprocess.run(["spirv-val", "--target-env", "vulkan1.1", "-"], input=words, capture_output=True)
    if checked.returncode:
        raise gl.Failure(f"spirv-val: {checked.stderr.decode()}")
    server.translate(case, "msl")
    yield "valid SPIR-V, and MSL"
    yield server.code_or_refusal(case, "hlsl")[1] or "HLSL"
    code, refusal = server.code_or_refusal(case, "wgsl")
    yield refusal or "WGSL"
    if code:
        wgsl[case["id"]] = code


def compile_in_chromium(wgsl: dict[str, str]) -> dict[str, str]:
    """The error of each module that has one."""
    errors = dict.fromkeys(wgsl, "Chromium gave no verdict")
    flags = "--headless --enable-logging=stderr --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader"
    if os.geteuid() == 0:
        flags += " --no-sandbox"
    offline = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page = Path(folder, "page.html")
        page.write_text(PAGE % json.dumps(wgsl).replace("<", "\\u003c"))
        command = ["chromium", *flags.split(), *offline, f"--user-data-dir={folder}", page.as_uri()]
        with subprocess.Popen(
            ["timeout", str(120 + len(wgsl)), *command], stderr=subprocess.PIPE, text=True
        ) as browser:
            for line in browser.stderr or ():
                if found := re.search(r"VERDICT (\S+) ", line):
                    name, errors[name] = json.loads(unquote(found[1]))
                elif "FINISHED" in line:
                    browser.terminate()
    return {name: error for name, error in errors.items() if error}
