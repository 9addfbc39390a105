"""Builds host.cpp on each library, and talks to it."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

# The reflection by key, or only "error", or only "crash".
Answer = dict[str, str]


@dataclass(frozen=True)
class Shader:
    stage: str
    spec: str
    source: str


class Host:
    def __init__(self, program: Path, library_arguments: list[str]) -> None:
        flags = ["-std=c++17", "-O1", "-Wall", "-Wextra", "-Werror"]
        subprocess.run(["c++", *flags, HERE / "host.cpp", "-o", program, *library_arguments], check=True)
        self.program = program
        self.process = self.start()

    def start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(self.program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def ask(self, shader: Shader) -> Answer:
        assert self.process.stdin and self.process.stdout
        source = shader.source.encode()
        self.process.stdin.write(f"{shader.stage} {shader.spec} {len(source)}\n".encode() + source)
        self.process.stdin.flush()
        answer: Answer = {}
        for line in self.process.stdout:
            if line == b"\n":
                return answer
            key, _, value = line.decode(errors="replace").rstrip("\n").partition("\t")
            answer[key] = value
        status = self.process.wait()
        self.process = self.start()
        return {"crash": f"status {status}"}


def ours(folder: Path, library: Path) -> Host:
    return Host(folder / "ours", [f"-I{ROOT}/include/cxx", str(library), f"-Wl,-rpath,{library.parent}"])


def angle(folder: Path, arguments: list[str]) -> Host:
    # As system headers, ANGLE's are not held to our warnings.
    return Host(folder / "angle", [re.sub("^-I", "-isystem", argument) for argument in arguments])
