"""Draws a module through the server."""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence

from .server import Server
from .suite import Json, SuiteObject, gl


def encode(numbers: Sequence[float]) -> list[float | str]:
    return [float(number) if math.isfinite(number) else str(number) for number in numbers]


class Drawn:
    """Stands where the suite has a program of GL's."""

    def __init__(self, server: Server) -> None:
        self.server = server
        # GL tells the types of the outputs and of the samplers.
        self.kinds: dict[int, SuiteObject] = {}
        self.uniforms: dict[str, SuiteObject] = {}
        self.targets = {0: gl.Type("float", 4)}
        self.inputs: dict[str, Json] = {"attributes": {}, "uniforms": {}, "textures": {}}

    def __enter__(self) -> Drawn:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def outputs(self) -> dict[int, SuiteObject]:
        return self.kinds

    def background(self) -> tuple[float, ...]:
        pixel: tuple[float, ...] = gl.Linked.background(self)
        return pixel

    def set_attribute(self, name: str, vertices: Sequence[Sequence[float]]) -> None:
        self.inputs["attributes"][name] = encode([number for vertex in vertices for number in vertex])

    def set_uniform(self, name: str, numbers: Sequence[float]) -> None:
        base, index = gl.split_index(name)
        start, values = int(index.strip("[]") or 0) * len(numbers), self.inputs["uniforms"].setdefault(base, [])
        values += [0] * (start - len(values))
        values[start : start + len(numbers)] = encode(numbers)

    def set_texture(self, name: str, faces: Sequence[bytes]) -> None:
        kind, data = self.uniforms[gl.split_index(name)[0]].type.scalar, b"".join(faces)
        if kind.endswith("Shadow"):
            texels = [depth / 2**32 for depth in array("I", data)]
        else:
            texels = [byte / 255 if kind.startswith("sampler") else byte for byte in data]
        size = [gl.TEXTURE_SIDE, gl.TEXTURE_SIDE, len(faces)]
        for spelling in (name, f"{name}[0]"):
            self.inputs["textures"][spelling] = {"size": size, "texels": texels, "filtered": True, "repeats": True}

    def draw(self, mode: int, vertices: int, side: int) -> list[tuple[float, ...]]:
        request = {**self.inputs, "size": [side, side], "vertices": vertices, "points": mode == gl.POINTS}
        colours = self.server.ask(request)["colours"]
        image: list[tuple[float, ...]] = [()] * side**2
        for location, kind in self.targets.items():
            number = float if kind.scalar == "float" else int
            for at, pixel in enumerate(colours.get(str(location), [None] * side**2)):
                image[at] += tuple(map(number, (pixel or gl._background(kind.scalar))[: kind.rows]))
        return image
