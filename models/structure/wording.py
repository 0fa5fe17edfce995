"""The words of generated documents: public running text, and invented names, numbers and code."""
import re
from random import Random

from typesetting import BOLD, FIXED, ITALIC, UNSPACED, Token

IDEOGRAPHS = "的一是在不了有和人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年动"
CODE = ("def N(N, N):{|for N in N:{|if N == D:{|while not N.N():{|class C:{|N:{|else:{|"
        "int N(char *N, int N) [{|if (N > D) [{|for (N = 0; N < D; N++) [{|<N N=\"N\">{|"
        "for N in N N; do{|procedure N(N):{|N = N(N, D)|N += N.N|return N|return N(N);|N: N|"
        "- N: D|N := D * N|N.N(\"N N\");|$ N --N N/N|N -N N|echo \"$N N N\"|# C N N N N|// N N N|"
        "import N|#include <N.h>|N N = D;|SELECT N, N FROM N|[N]|N=/N/N|N N N|N N|"
        "BEGIN|END|N N N N N|N N ::: A B|C N N|"
        "<N>C N</N>|\"N\": D,|>>> N.N(D)|N_N (N *N, N N);").split("|")


def tokens(text: str, flags: int = 0) -> list[Token]:
    return [(piece, flags | UNSPACED * (i > 0)) for word in text.split()
            for i, piece in enumerate(re.findall("[\u4e00-\u9fff][，。：]?|[^\u4e00-\u9fff]+", word))]


class Wording:
    """For one document. With no `sentences`, it is set like Chinese."""

    def __init__(self, rng: Random, sentences: list[str], capitals: bool = False) -> None:
        self.rng, self.sentences, self.capitals = rng, sentences, capitals
        self.emphasis = rng.choice((0, 0.05, 0.15, 0.4))
        self.inline = rng.choice(((BOLD, ITALIC), (ITALIC,), (BOLD, ITALIC, FIXED, FIXED)))

    def sentence(self) -> str:
        rng = self.rng
        if not self.sentences:
            return "，".join("".join(rng.choices(IDEOGRAPHS, k=rng.randint(5, 16)))
                            for _ in range(rng.randint(1, 3))) + "。"
        return rng.choice(self.sentences).upper() if self.capitals else rng.choice(self.sentences)

    def prose(self, count: int, stop: str = "") -> list[Token]:
        """With `stop` in place of the last full stop."""
        result: list[Token] = []
        for n in range(count):
            text = self.sentence()
            words = tokens(text[:-1] + stop if stop and n == count - 1 else text)
            if self.rng.random() < self.emphasis:
                start, flag = self.rng.randrange(len(words)), self.rng.choice(self.inline)
                end = start + self.rng.choice((1, 1, 2, 3, 5, 12))
                words[start:end] = [(word, flags | flag) for word, flags in words[start:end]]
            result += words
        return result

    def phrase(self, least: int, most: int, case: str = "sentence") -> str:
        count = min(self.rng.randint(least, most), self.rng.randint(least, most + 2))
        if not self.sentences:
            return "".join(self.rng.choices(IDEOGRAPHS, k=2 * count + 1))
        words: list[str] = []
        while len(words) < count:
            found = re.findall(r"[^\W\d_]+", self.sentence())
            words += [word for word in found if len(word) > 3 or count > 2]
        text = " ".join(words[:count])
        if case == "upper" or self.capitals:
            return text.upper()
        if case == "title":
            text = " ".join(word.capitalize() if len(word) > 3 else word for word in text.split())
        return text.lower() if case == "lower" else text[0].upper() + text[1:]

    def filled(self, patterns: str) -> str:
        """One of them. N is a word, C one with a capital, P a phrase, D a number, Y a year."""
        rng = self.rng
        parts = {"N": lambda: self.phrase(1, 1, "lower"), "C": lambda: self.phrase(1, 1),
                 "P": lambda: self.phrase(2, 6, rng.choice(("title", "sentence"))),
                 "D": lambda: str(rng.randint(1, rng.choice((9, 30, 99, 999)))),
                 "Y": lambda: str(rng.randint(1950, 2040))}
        return re.sub(r"(?<![A-Za-z])[NCPDY](?![A-Za-z])", lambda found: parts[found[0]](),
                      rng.choice(patterns.split("|")))

    def date(self) -> str:
        return self.filled("D C Y|C D, Y|Y-D-D|D.D.Y|C, D C Y|C Y to C Y|C Y – N")

    def address(self) -> list[str]:
        lines = [self.filled("C C|Mr C C|Dr. C C|C & C Ltd|C C C, Inc.|C C GmbH"),
                 self.filled("C C|Flat D, C C|C N N|C C, C C"),
                 self.filled("D C C|C D|D, N C|PO Box D"), self.filled("C ABD|Y C|C, CA Y|C, C"),
                 self.filled("C|Tel. D Y Y|N@N.org|www.N.com|Fax Y Y")]
        return [line for i, line in enumerate(lines) if i in (0, 3) or self.rng.random() < 0.55]

    def code(self, count: int) -> list[tuple[int, str]]:
        """Lines with their depth."""
        lines: list[tuple[int, str]] = []
        closers: list[str] = []
        while len(lines) < count:
            pattern = self.rng.choice(CODE)
            lines.append((len(closers), self.filled(pattern.rstrip("{")).replace(" [", " {")))
            if pattern.endswith("{"):
                closers.append({"[": "}", "o": "done", ">": "</a>"}.get(pattern[-2], ""))
                continue
            while closers and self.rng.random() < 0.4:
                if closer := closers.pop():
                    lines.append((len(closers), closer))
        return lines
