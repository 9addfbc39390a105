#!/usr/bin/env python3
"""Searches for the shader that takes the most time or memory. Linux only.

It tries each fragment alone, at the size that fills a limit. Then it climbs from the costliest: it adds, drops and
resizes fragments, and changes the output and the options. The seed decides every change; which changes are kept
also depends on the times. It exits with 1 if a compile crashes, or passes either bound.
"""

import argparse
import random
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import library
import shaders
from library import Cost
from shaders import Fragment

MOST_SECONDS = 1.0
MOST_MIB = 256
# How many of the costliest, by each measure, it climbs from.
LEADERS = 6

OUTPUTS = {1: ("ESSL", "HLSL9", "HLSL11", "GLSL", "GLSL_330"), 3: ("ESSL", "GLSL_150", "GLSL_450")}
SPECS = ("GLES3", "WEBGL2")
OPTIONS = [name.removeprefix("OPTION_") for name in library.CONSTANTS if name.startswith("OPTION_")]
OPTIONS = [*(name for name in OPTIONS if name not in ("OBJECT_CODE", "SOURCE_PATH")), "309"]
# Those that add work and never refuse a large shader.
REWRITING = frozenset(
    name
    for name in OPTIONS
    if not re.match("VALIDATE|LIMIT|REJECT|ENFORCE|TIMING|INTERMEDIATE|ATTRIB|REFLECT|309", name)
)


@dataclass(frozen=True)
class Candidate:
    version: int
    output: str
    # Each with the share of the limits that it fills.
    parts: tuple[tuple[Fragment, float], ...]
    surround: str = "twice"
    stage: str = "FRAGMENT"
    spec: str = "GLES3"
    options: frozenset[str] = REWRITING

    def counts(self) -> list[tuple[Fragment, int]]:
        whole = max(1.0, sum(share for _, share in self.parts))
        return [(fragment, max(1, int(fragment.most() * share / whole))) for fragment, share in self.parts]

    def source(self) -> bytes:
        return shaders.source(self.version, self.surround, self.counts())

    def __str__(self) -> str:
        parts = ", ".join(f"{count:,} {fragment.name}" for fragment, count in self.counts())
        changes = [("-" if name in REWRITING else "+") + name for name in sorted(self.options ^ REWRITING)]
        return " ".join([f"{parts}; {self.version}.00", self.surround, self.stage, self.spec, self.output, *changes])


def mutate(old: Candidate, fragments: list[Fragment], chance: random.Random) -> Candidate:
    parts = list(old.parts)
    match chance.randrange(10):
        case 0 | 1 | 2:
            taken = [fragment for fragment, _ in parts]
            unused = [fragment for fragment in fragments if old.version in fragment.versions and fragment not in taken]
            parts.append((chance.choice(unused), chance.choice((0.1, 0.3, 1.0))))
        case 3 if len(parts) > 1:
            del parts[chance.randrange(len(parts))]
        case 3 | 4 | 5 | 6:
            fragment, share = parts.pop(chance.randrange(len(parts)))
            parts.append((fragment, min(1.0, share * chance.choice((0.4, 0.6, 0.8, 0.92, 1.08, 1.3)))))
        case 7:
            return replace(old, output=chance.choice(OUTPUTS[old.version]), spec=chance.choice(SPECS))
        case 8:
            stage = chance.choice(("VERTEX", "FRAGMENT"))
            return replace(old, surround=chance.choice(list(shaders.SURROUNDS)), stage=stage)
        case _:
            return replace(old, options=old.options ^ frozenset(chance.sample(OPTIONS, 3)))
    return replace(old, parts=tuple(parts))


def alone(fragment: Fragment) -> list[Candidate]:
    """To a GLSL under each convention, with and without loops for zeroing, and to HLSL."""
    first = Candidate(fragment.versions[0], "ESSL", ((fragment, 1.0),))
    if "varying" in fragment.texts[0]:
        first = replace(first, stage="VERTEX")
    today = REWRITING ^ {"309", "DONT_USE_LOOPS_TO_INITIALIZE_VARIABLES"}
    found = [first, replace(first, version=fragment.versions[-1], output="GLSL_450", options=today)]
    return [*found, replace(first, output="HLSL9")] if first.version == 1 else found


def leaders(costs: dict[Candidate, Cost]) -> list[Candidate]:
    """The costliest by memory and then by time, with no two of the same fragments."""
    found: list[Candidate] = []
    for ranked in (sorted(costs, key=lambda it: costs[it].mib), sorted(costs, key=lambda it: costs[it].seconds)):
        best = {frozenset(fragment for fragment, _ in candidate.parts): candidate for candidate in ranked}
        found += [candidate for candidate in reversed(ranked) if candidate in best.values()][:LEADERS]
    return found


def is_fault(cost: Cost) -> bool:
    return cost.is_crash or cost.seconds > MOST_SECONDS or cost.mib > MOST_MIB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path, help="a release build of libshaderlang.so")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=500, help="compiles after the first round (default: 500)")
    parser.add_argument("--match", default="", metavar="REGEX", help="start only from the fragments that match")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write the costliest shaders there")
    parser.add_argument("--verbose", action="store_true", help="print every compile")
    arguments = parser.parse_args()
    fragments, chance = shaders.load(), random.Random(arguments.seed)
    costs: dict[Candidate, Cost] = {}

    def show(candidate: Candidate) -> None:
        cost = costs[candidate]
        print(f"{cost.seconds:5.2f} s {cost.mib:4.0f} MiB  {candidate}: {cost.verdict}", flush=True)

    def attempt(it: Candidate) -> None:
        if it not in costs:
            costs[it] = library.measure(
                arguments.library.resolve(), it.source(), it.stage, it.spec, it.output, it.options
            )
            if arguments.verbose or is_fault(costs[it]):
                show(it)

    for fragment in fragments:
        for candidate in alone(fragment) if re.search(arguments.match, fragment.name) else ():
            attempt(candidate)
    if not costs:
        parser.error("no fragment matches")
    for _ in range(arguments.steps):
        attempt(mutate(chance.choice(leaders(costs)), fragments, chance))

    print(f"The costliest of {len(costs)}, by memory and then by time:")
    for rank, candidate in enumerate(leaders(costs)):
        show(candidate)
        if arguments.save:
            arguments.save.mkdir(parents=True, exist_ok=True)
            (arguments.save / f"{rank}.{candidate.stage[:4].lower()}").write_bytes(candidate.source())
    return int(any(map(is_fault, costs.values())))


if __name__ == "__main__":
    sys.exit(main())
