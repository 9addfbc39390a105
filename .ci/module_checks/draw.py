"""Holds what a module draws to a stated colour, or to what its source draws on GL."""

import itertools
import os
import random
import re
from collections import Counter
from collections.abc import Callable, Sequence

from .program import Drawn
from .server import MESA, Server
from .suite import Json, SuiteObject, gl, run

Scenes = list[list[tuple[float, ...]]]

# The most that an input is nudged by, as a part of itself, and the number of tries.
NUDGE, NUDGES = 2**-21, 12

# In these pairs the made-up inputs reach what the language leaves open. The edits take that out of the source, for
# both sides, and then they must agree.
OPEN = {
    "a division by zero": (
        "GridFlip|TilesWave|phong-bump-pcf-2|standard-env-skinned-5|pbr-env-skinned-3|baked-animation",
        {
            r"\b(vec2|float|int)\( ?(size|tileCount|(bone|morphTarget)Texture[\w.]+) ?\)": r"(\g<0> + \1(1))",
            r"/ morphTargetsTextureSize": r"/ (morphTargetsTextureSize + 1)",
            r"tileCount\.x \* tileCount\.y": r"1 + \g<0>",
        },
    ),
    "the derivatives of a point": ("cesium/model-(4|skinned-2|shadows-2)", {"gl_PointCoord": "vec2(0.5)"}),
    "noise from the sine of exact numbers": (
        "gl-transitions/(FilmBurn|fragment|StripDatamoshGlitch)",
        {r"43758\.5453": "4.0", r"\b(12\.9898|78\.233|127\.1|311\.7)\b": r"(\1 / 1000.0)"},
    ),
}


def start_gl() -> None:
    """On llvmpipe, which lavapipe is built on: softpipe has another sine, other derivatives and other cube maps."""
    # Without the instructions for half floats, mediump has 32 bits.
    os.environ.update(MESA, GALLIUM_OVERRIDE_CPU_CAPS="sse4.1")
    gl._egl()
    # The suite has just set one of them for softpipe.
    os.environ.update(MESA)
    # No edge may pass through the centre of a pixel, where GL and Vulkan choose different triangles.
    run.MESH = [(x + 1 / 32, y) for x, y in run.MESH]


class Nudged:
    """One of GL's programs, whose float inputs are each off by a few units in the last place."""

    def __init__(self, program: SuiteObject, seed: int) -> None:
        self.program, self.dice = program, random.Random(seed)
        self.set_texture, self.draw = program.set_texture, program.draw

    def nudge(self, active: SuiteObject, numbers: Sequence[float]) -> list[float]:
        most = NUDGE if active and active.type.scalar == "float" else 0
        return [number * (1 + self.dice.uniform(-most, most)) for number in numbers]

    def set_attribute(self, name: str, vertices: Sequence[Sequence[float]]) -> None:
        self.program.set_attribute(name, [self.nudge(self.program.attributes.get(name), vertex) for vertex in vertices])

    def set_uniform(self, name: str, numbers: Sequence[float]) -> None:
        self.program.set_uniform(name, self.nudge(self.program.uniforms[name], numbers))


def differing(drawn: Scenes, wanted: Scenes) -> set[tuple[int, int]]:
    """The scene and the place of each pixel that is not close."""
    pixels = itertools.product(range(len(wanted)), range(run.SIDE**2))
    return {(scene, at) for scene, at in pixels if not run._close(drawn[scene][at], wanted[scene][at])}


def are_stray(pixels: set[tuple[int, int]]) -> bool:
    return all(count <= run.STRAY_PIXELS for count in Counter(scene for scene, _ in pixels).values())


def compare(case: Json, build: Callable[[str, str], Drawn]) -> str:
    """As the suite compares, but it also tells which differences GL's own rounding would make."""
    vertex, verdict = run._pinned(case["vertex"]), "draws what GL draws"
    show_position = run.SHOW_POSITION3 if run.is_essl3(vertex) else run.SHOW_POSITION
    for subject, fragment in {**run._fragments(case), "gl_Position": show_position}.items():
        with run._original(vertex, fragment) as original:
            run._aim(original, fragment)
            program = build(vertex, fragment)
            program.targets, program.uniforms = original.targets, original.uniforms
            wanted, drawn = (run._scenes(each, original, fragment) for each in (original, program))
            wrong, seeds = differing(drawn, wanted), iter(range(NUDGES))
            while not are_stray(wrong):
                if (seed := next(seeds, None)) is None:
                    scene, at = min(wrong)
                    raise gl.Failure(f"{subject}: {len(wrong)} pixels, as {drawn[scene][at]} for {wanted[scene][at]}")
                wrong -= differing(run._scenes(Nudged(original, seed), original, fragment), wanted)
                verdict = "differs only where GL does, if its inputs are nudged"
    return verdict


def settle(case: Json) -> tuple[Json, str]:
    """The case as OPEN edits it, and why."""
    for cause, (names, edits) in OPEN.items():
        if re.search(f"^real.*({names})$", case["id"]):
            for stage, (old, new) in itertools.product(("vertex", "fragment"), edits.items()):
                case = {**case, stage: re.sub(old, new, case[stage])}
            return case, cause
    return case, ""


def draw(server: Server, case: Json, to: str, bottom_up: bool) -> str:
    def build(vertex: str, fragment: str) -> Drawn:
        server.translate({**case, "vertex": vertex, "fragment": fragment}, to, bottom_up=bottom_up)
        return Drawn(server)

    def build_stated(vertex: str, fragment: str) -> Drawn:
        drawn = build(vertex, fragment)
        if run.is_essl3(fragment):
            with run._original(vertex, fragment) as original:
                drawn.kinds = original.outputs()
        return drawn

    case, cause = settle(case)
    if "gl_PointCoord" in case["fragment"]:
        to = "spirv"
    try:
        if "pixel" not in case:
            verdict = compare(case, build)
            return f"agrees once rid of {cause}" if cause else verdict
        if fault := run._verdict(case, build_stated):
            raise gl.Failure(fault)
    except gl.Failure as failure:
        if "the original is at fault" in str(failure):
            return "not judged: Mesa refuses the source"
        raise gl.Failure(f"{to}{', bottom-up' * bottom_up}: {failure}") from None
    return "draws the stated colour"
