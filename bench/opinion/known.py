"""The differences from ANGLE that are settled. Each is a row of docs/browsers.md."""

import re
from dataclasses import dataclass

from hosts import Shader


@dataclass(frozen=True)
class Difference:
    shader: Shader
    # "crash", "error", or a key of the reflection such as "uniforms.light.colour:active".
    key: str
    ours: str | None
    theirs: str | None

    @property
    def line(self) -> str:
        """The line that the error names."""
        place = re.match(r"ERROR: \d+:(\d+):", self.ours or self.theirs or "")
        lines = self.shader.source.split("\n")
        return lines[int(place[1]) - 1] if place and 0 < int(place[1]) <= len(lines) else ""


@dataclass(frozen=True)
class Known:
    """Patterns that must all be found. None stands for no value, such as the error of a library that accepts."""

    reason: str
    key: str = "error"
    ours: str | None = None
    theirs: str | None = None
    stage: str = ""
    spec: str = ""
    line: str = ""
    source: str = ""

    def covers(self, it: Difference) -> bool:
        texts = (it.key, it.ours, it.theirs, it.shader.stage, it.shader.spec, it.line, it.shader.source)
        patterns = (self.key, self.ours, self.theirs, self.stage, self.spec, self.line, self.source)
        return all(
            text == pattern if text is None or pattern is None else re.search(pattern, text)
            for text, pattern in zip(texts, patterns, strict=True)
        )


# What makes ANGLE drop code before it checks or lists it: a condition that may be constant, or a jump.
DEAD_CODE = r"\b(true|false|bool\(|bvec|return|discard|break|continue)|if ?\(\s*\d"

KNOWN = [
    # Only ANGLE rejects.
    Known("?: on a struct or an array", theirs="ternary operator is not allowed for structures"),
    Known("__ in a name", theirs="two consecutive underscores"),
    Known("a line number that overflows", theirs="Integer overflow on line number", source=r"#\s*line"),
    Known("an index that divides by zero", theirs="out of range", line=r"[/%]\s*0"),
    Known("a float that declares nothing", theirs="No precision specified", line=r"(float|vec\d|mat[\dx]+)\s*[;,]"),
    Known("a late #extension", theirs="extension directive must occur before", spec="gles2"),
    Known("an initialiser that is not constant", theirs="global variable initializers must be constant", spec="gles2"),
    Known("invariant with a list", theirs="',' : syntax error", spec="webgl$|gles2", line=r"invariant\s+\w+\s*,"),
    Known("shared as a name", theirs="'shared' : syntax error"),
    Known("an index into an output that is a vector", theirs="indexes for fragment outputs must be constant"),
    Known("a last label before dead code", theirs="no statement between the last label", source=DEAD_CODE),
    Known(
        "an index into part of a uniform", theirs="Index expression must be constant", stage="vert", source="uniform"
    ),
    # Only shaderlang rejects.
    Known("Appendix A in dead code", ours="kind of loop is not allowed|variable is neither", source=DEAD_CODE),
    Known("recursion in dead code", ours="Function recursion detected", source=DEAD_CODE),
    Known("a vector as a loop's index", ours="a loop index must be an", line=r"for\s*\([\w\s]*vec\d"),
    Known("a call in an index", ours="an index can be made only .* cannot call this function"),
    Known("a free index on samplers", ours="variable is neither", stage="vert", line=r"texture\w+\(\s*\w+\["),
    Known("a loop's header that folds", ours="the loop's .* must", source=r"\b(true|false)\s*\?"),
    Known("#version in octal or hexadecimal", ours="must be written in decimal", line=r"version\s+0"),
    Known("+= and its like on booleans", ours="'[-+*/]=' : this operator cannot take a 'b(ool|vec)"),
    Known("a u after a number in 1.00's #if", ours=r"[uU]' : expected an integer expression", spec="webgl$|gles2"),
    Known("a sampler beside a comma", ours="',' : this operator cannot take .* holds a sampler"),
    Known("precision before a first label", ours="no statement can come before the first", source=r"{\s*precision"),
    Known("a write to a built-in input", ours="'gl_(VertexID|DrawID|BaseVertex|BaseInstance)' : cannot write"),
    Known("interpolation without in or out", ours="'(flat|smooth|centroid)' : this qualifier cannot be used on anyth"),
    Known("layout on a struct's field", ours="'layout' : this qualifier cannot be used on a field"),
    Known("a precision on a block", ours="'(low|medium|high)p' : this qualifier cannot be used on a uniform block"),
    Known("num_views on a variable", ours="'num_views' : this qualifier cannot be used on a vertex shader's input"),
    Known("an array of blocks with no size", ours="an array needs a size", line=r"}\s*\w+\s*\[\s*\]"),
    Known("a qualifier on the void of no parameters", ours="", line=r"\(\s*(\w+\s+)+void\s*\)"),
    # Reflection.
    Known("a name for a struct that has none", key=":structOrBlockName", ours="^$", theirs="^s[0-9a-f]+$"),
    Known("a use that cannot matter", key=":(active|staticUse)$", ours="1", theirs="0"),
    Known("a use of a built-in that cannot matter", key=r"^\w+\.gl_", ours=""),
]


def explain(difference: Difference) -> str | None:
    return next((known.reason for known in KNOWN if known.covers(difference)), None)
