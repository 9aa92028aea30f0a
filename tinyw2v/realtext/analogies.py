"""A small analogy set for the course's corpus.

A language model wrote it, from words that are common in the addresses. It serves to
compare vectors within the course, and is no standard benchmark.
"""

from itertools import permutations

PAIRS = {
    "plural": """nation:nations year:years law:laws child:children city:cities
        citizen:citizens problem:problems vessel:vessels family:families
        treaty:treaties school:schools officer:officers""",
    "past tense": """take:took give:gave come:came begin:began know:knew say:said
        become:became bring:brought send:sent ask:asked speak:spoke tell:told""",
    "-ing form": """make:making provide:providing reduce:reducing build:building
        protect:protecting maintain:maintaining work:working pay:paying
        create:creating keep:keeping help:helping improve:improving""",
    "comparative": """good:better great:greater large:larger high:higher low:lower
        strong:stronger small:smaller safe:safer fast:faster hard:harder""",
    "opposite": """increase:decrease north:south east:west war:peace public:private
        exports:imports buy:sell strong:weak high:low foreign:domestic""",
    "nationality": """france:french spain:spanish mexico:mexican china:chinese
        japan:japanese germany:german russia:russian britain:british cuba:cuban
        canada:canadian italy:italian europe:european""",
}


def analogy_questions() -> dict[str, list[tuple[str, ...]]]:
    """For each kind, the questions (a, b, c, d) that any two of its pairs make."""
    return {
        kind: [(*x.split(":"), *y.split(":")) for x, y in permutations(text.split(), 2)]
        for kind, text in PAIRS.items()
    }
