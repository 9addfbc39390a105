"""One compile through shaderlang.h, in a process of its own and on a small stack, and what it cost."""

import ctypes
import os
import pickle
import re
import resource
import threading
from dataclasses import dataclass
from pathlib import Path

HEADER = Path(__file__).parents[2] / "include/shaderlang.h"
CONSTANTS = {name: int(value, 0) for name, value in re.findall(r"SHADERLANG_(\w+) = (\w+),", HEADER.read_text())}
STACK_BYTES = 256 << 10
# Where a compile that has run away is stopped.
MOST_SECONDS = 5
MOST_BYTES = 2 << 30

RESOURCES = {"FRAGMENT_PRECISION_HIGH": 1, "MAX_VARIABLE_SIZE_IN_BYTES": 0, "MAX_PRIVATE_VARIABLE_SIZE_IN_BYTES": 0}


class Text(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("length", ctypes.c_size_t))


@dataclass(frozen=True)
class Cost:
    seconds: float
    mib: float
    verdict: str
    is_crash: bool = False


def measure(path: Path, source: bytes, stage: str, spec: str, output: str, options: frozenset[str]) -> Cost:
    """`options` are those of the header, or `309` for its conventions."""
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS + 1))
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
            os.write(writing, pickle.dumps(compile_once(path, source, stage, spec, output, options)))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    _, status, usage = os.wait4(child, 0)
    if not answer:
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, f"died with status {status}", True)
    cost: Cost = pickle.loads(answer)
    return cost


def compile_once(path: Path, source: bytes, stage: str, spec: str, output: str, options: frozenset[str]) -> Cost:
    library, compiler = ctypes.CDLL(str(path)), ctypes.c_void_p()
    library.shaderlang_log.restype = Text
    kind = (CONSTANTS[name] for name in (f"STAGE_{stage}", f"SPEC_{spec}", f"OUTPUT_{output}"))
    statuses = [library.shaderlang_new(*kind, ctypes.byref(compiler))]
    for name, value in RESOURCES.items():
        statuses.append(
            library.shaderlang_set_resource(compiler, CONSTANTS[f"RESOURCE_{name}"], ctypes.c_double(value))
        )
    for name in (options | {"OBJECT_CODE"}) - {"309"}:
        statuses.append(library.shaderlang_set_option(compiler, CONSTANTS[f"OPTION_{name}"], True))
    statuses.append(library.shaderlang_set_conventions(compiler, 309 if "309" in options else 110))
    if any(statuses):
        return Cost(0, 0, "the library refused the setup", True)

    threading.stack_size(STACK_BYTES)
    length = ctypes.c_size_t(len(source))
    thread = threading.Thread(target=lambda: statuses.append(library.shaderlang_compile(compiler, source, length)))
    before = resource.getrusage(resource.RUSAGE_SELF)
    thread.start()
    thread.join()
    after = resource.getrusage(resource.RUSAGE_SELF)

    log = library.shaderlang_log(compiler)
    error = re.search(rb"ERROR: \S+ (.{,100})", ctypes.string_at(log.data, min(log.length, 1 << 16)))
    return Cost(
        after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
        (after.ru_maxrss - before.ru_maxrss) / 1024,
        "accepted" if statuses[-1] == CONSTANTS["OK"] else error[1].decode() if error else "refused",
        statuses[-1] == CONSTANTS["INTERNAL_ERROR"],
    )
