"""Small changes to a shader. The new text comes from the other shaders, so it needs no list of words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from random import Random

TOKEN = re.compile(r"//.*|/\*(?s:.*?)\*/|\.?\d(?:[eE][-+]|[\w.])*|\w+|<<=?|>>=?|[-+*/%&|^<>=!]=|([-+&|^])\1|\S")


def tokens(source: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(source) if not token[0].startswith(("//", "/*"))]


class Mutator:
    def __init__(self, sources: Iterable[str]) -> None:
        followers: dict[str, list[str]] = defaultdict(list)
        self.lines: list[str] = []
        for source in sources:
            words = [token[0] for token in tokens(source)]
            # Once for each shader, so that the commonest tokens do not crowd out the rest.
            for before, word in dict.fromkeys(pairwise(words)):
                followers[before].append(word)
            self.lines += [line for line in source.splitlines() if line.endswith(";")]
        self.followers = followers

    def mutate(self, source: str, random: Random, is_read: Callable[[int], bool]) -> tuple[str, str]:
        """The mutant, and its changed line. `is_read` says whether the preprocessor keeps the text at an offset."""
        found = tokens(source)
        for _ in range(50):
            at = random.randrange(1, len(found))
            if (found[at][0] not in "()[]{};.," or random.random() < 0.15) and is_read(found[at].start()):
                break
        old, (start, end) = found[at][0], found[at].span()
        line_start = source.rfind("\n", 0, start) + 1
        line_end = (source + "\n").index("\n", end)
        follower = random.choice(self.followers[found[at - 1][0]])
        match random.randrange(12):
            case 0:
                new = ""
            case 1 | 2:
                new = f"{follower} {old}"
            case 3 | 4 | 5:
                # One that follows the same token in this shader, and so is likely to be declared.
                new = random.choice([b[0] for a, b in pairwise(found) if a[0] == found[at - 1][0]])
            case 6:
                start, end, new = line_start, line_end, ""
            case 7:
                start, end, new = line_start, line_start, random.choice(source.splitlines()) + "\n"
            case 8:
                start, end, new = line_start, line_start, random.choice(self.lines or [""]) + "\n"
            case _:
                new = follower
        change = f"{source[line_start:start]}«{source[start:end]} → {new.strip()}»{source[end:line_end]}"
        return f"{source[:start]} {new} {source[end:]}", change.strip()
