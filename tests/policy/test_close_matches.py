import difflib
import random
import subprocess


def cases(rng):
    for _ in range(3000):
        alphabet = rng.choice(["ab", "abc_", "aeioustn_1", "aßé😀b", "".join(map(chr, range(0x410, 0x470))) + "e" * 40])
        # From 200 characters on, difflib ignores popular ones.
        word = rng.choices(alphabet, k=rng.randint(195, 260) if rng.random() < 0.02 else rng.randint(1, 14))
        candidates = []
        for _ in range(rng.randint(0, 10)):
            changed = list(word)
            for _ in range(rng.randint(0, 2 + len(word) // 2)):
                at = rng.randrange(len(changed) + 1)
                changed[at : at + rng.randint(0, 2)] = rng.choices(alphabet, k=rng.randint(0, 2))
            candidates.append("".join(changed) or "x")
        yield rng.choice([0.6, 0.6, 0.3, 0.8]), "".join(word), candidates


def test_close_matches_rank_as_difflib_does(build):
    asked = list(cases(random.Random(7)))
    lines = "".join(f"{cutoff} {word} {' '.join(candidates)}\n" for cutoff, word, candidates in asked)
    done = subprocess.run([build / "tests" / "close_matches_probe"], input=lines, capture_output=True, encoding="utf-8")
    for (cutoff, word, candidates), answer in zip(asked, done.stdout.splitlines(), strict=True):
        assert answer.split() == difflib.get_close_matches(word, candidates, cutoff=cutoff), (word, candidates)
