"""Shaders that fill the limits, made of the fragments in fragments.txt."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

# A little under the limits, which leaves room for the frame.
TOKENS = (1 << 20) - 4096
SOURCE_BYTES = (4 << 20) - 16384

DIGITS = string.ascii_uppercase + string.digits + string.ascii_lowercase
TOKEN = re.compile(r"\d[\w.]*(?:-\d+)?|[\w@%]+|\+\+|&&|[+=]=|\S")

FRAME = f"""#define LONG {"n" * 256}
precision highp float; uniform float u; uniform sampler2D t; int k; float x; bool b; vec4 v; ivec4 i; mat4 m;
bool f() {{ return x++ < u; }}
"""

# What stands round the statements. The last is a function that HLSL needs twice, once without gradients.
SURROUNDS = {
    "main": ("void main() {", "}"),
    "deep": ("void main() {" + "if (b) {" * 100, "}" * 101),
    "loop": ("void main() { for (int z = 0; z < 2; z++) {", "} }"),
    "twice": (
        "void twice() { TEXTURE(t, v.xy);" + "{" * 16,
        "}" * 17 + "void main() { twice(); for (int z = 0; z < 2; z++) { twice(); break; } }",
    ),
}


@dataclass(frozen=True)
class Fragment:
    name: str
    versions: tuple[int, ...]
    texts: tuple[str, str]

    def most(self) -> float:
        """The count at which it alone fills the limit on tokens, or that on source."""
        units = [unit for text in self.texts for unit in text.split("`")[1::2]]
        tokens = sum(len(TOKEN.findall(unit)) for unit in units)
        written = sum(len(unit) + 3 * unit.count("@") + 5 * unit.count("%") for unit in units if is_numbered(unit))
        return min(TOKENS / max(tokens, 1), SOURCE_BYTES / max(written, 1))


def is_numbered(unit: str) -> bool:
    return "@" in unit or "%" in unit


def load() -> list[Fragment]:
    lines = Path(__file__).with_name("fragments.txt").read_text().splitlines()
    rows = ([cell.strip() for cell in line.split("|")] for line in lines if line and not line.startswith("#"))
    return [Fragment(name, tuple(map(int, versions.split())), (top, body)) for name, versions, top, body in rows]


def suffixes() -> Iterator[str]:
    """The first million start with a capital, so that no name becomes a keyword."""
    return map("".join, product(DIGITS, repeat=4))


def repeat(unit: str, count: int, macros: list[str]) -> str:
    if is_numbered(unit):
        return "".join(
            unit.replace("@", suffix).replace("%", str(number))
            for number, suffix in enumerate(islice(suffixes(), count))
        )
    first = len(macros)
    macros.append(f"#define M{first} {unit}\n")
    macros.extend(f"#define M{first + level + 1}{f' M{first + level}' * 16}\n" for level in range(4))
    digits = (count % 16, count // 16 % 16, count // 256 % 16, count // 4096 % 16, count // 65536)
    return "".join(f" M{first + level} " * digit for level, digit in enumerate(digits))


def source(version: int, surround: str, counts: list[tuple[Fragment, int]]) -> bytes:
    macros: list[str] = []
    top, body = (
        "\n".join(
            "".join(
                repeat(piece, count, macros) if place % 2 else piece.replace("#", str(count))
                for place, piece in enumerate(fragment.texts[part].split("`"))
            )
            for fragment, count in counts
        )
        for part in range(2)
    )
    head = "#version 300 es\n#define TEXTURE texture\n" if version == 3 else "#define TEXTURE texture2D\n"
    before, after = SURROUNDS[surround]
    return f"{head}{''.join(macros)}{FRAME}{top}\n{before}\n{body}\n{after}\n".encode()
