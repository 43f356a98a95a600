"""The same three utterances in every format, and ways to make and read small files."""

from lexigrow.corpus.reading import read_corpus

WORDS = [
    ["where:ADV", "be:V", "the:DET", "doggy:N"],
    ["the:DET", "cat:N", "do:AUX", "not:NEG", "want:V", "to:INF", "eat:V"],
    ["give:V", "anna:PROPN", "my:DET", "teddy_bear:N"],
]
SPOKEN = ["where's the doggie ?", "the cats don't want to eat .", "give Anna my teddy+bear ."]
OLDER_MOR = [
    "pro:int|where~cop|be&3S det:art|the n|dog-DIM ?",
    "det:art|the n|cat-PL mod|do~neg|not v|want inf|to v|eat .",
    "v|give n:prop|Anna det:poss|my n|+n|teddy+n|bear .",
]
UD_MOR = [
    "adv|where~aux|be-Fin-Ind-Pres-S3 det|the-Def-Art noun|doggie ?",
    "det|the-Def-Art noun|cat-Plur aux|do-Fin-Ind-Pres-P3~part|not verb|want-Inf-S part|to verb|eat-Inf-S .",
    "verb|give-Fin-Imp-S propn|Anna pron|my-Prs-Gen-S1 noun|teddybear .",
]
UD_ROWS = [
    "Where where ADV, 's be AUX, the the DET, doggie doggie NOUN, ? ? PUNCT",
    "The the DET, cats cat NOUN, do do AUX, n't not PART, want want VERB, to to PART, eat eat VERB",
    "Give give VERB, Anna Anna PROPN, my my PRON, teddy-bear teddy-bear NOUN",
]


def chat(body, child="Eve", age="2;06.00", language="eng", others=""):
    """A transcript with `body`. `others` holds more participants, as in ``, SIS Sister``."""
    return (
        f"@UTF8\n@Begin\n@Languages:\t{language}\n"
        f"@Participants:\tCHI {child} Target_Child, MOT Mother{others}\n"
        f"@ID:\t{language}|test|CHI|{age}||||Target_Child|||\n@ID:\t{language}|test|MOT|||||Mother|||\n"
        f"{body}\n@End\n"
    )


def with_mor(tiers):
    return chat("\n".join(f"*MOT:\t{main}\n%mor:\t{mor}" for main, mor in zip(SPOKEN, tiers, strict=True)))


def sentence(rows, **comments):
    """CoNLL-U for rows such as ``cats cat NOUN, eat eat VERB``."""
    lines = [f"# {name} = {value}" for name, value in comments.items()]
    lines += ["\t".join([str(n), *row.split(), *"______"]) for n, row in enumerate(rows.split(", "), 1)]
    return "\n".join(lines) + "\n\n"


FILES = {
    "older.cha": with_mor(OLDER_MOR),
    "ud.cha": with_mor(UD_MOR),
    "bare.cha": chat("\n".join(f"*MOT:\t{main}" for main in SPOKEN)),
    "treebank.conllu": "".join(sentence(rows, speaker_role="Mother") for rows in UD_ROWS),
    "export.csv": (
        "gloss,stem,part_of_speech,speaker_code\n"
        "where's the doggie,where the dog,pro:int det:art n,MOT\n"
        "the cats don't want to eat,the cat do want to eat,det:art n mod v inf v,MOT\n"
        "give Anna my teddy+bear,give Anna my,v n:prop det:poss,MOT\n"
    ),
    "tagged.txt": "".join(" ".join(words) + "\n" for words in WORDS),
    "penn.txt": (
        "Where:WRB is:VBZ the:DT doggies:NNS\nthe:DT cats:NNS do:MD not:RB want:VB to:TO eat:VB\n"
        "give:VB Anna:NNP my:PRP$ teddy-bears:NNS\n"
    ),
    "plain.txt": "Where\u2019s the doggie? The cats don't want to eat.\nGive Anna my teddy-bear!\n",
}


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def read(folder, name, text, **choices):
    return read_corpus(write(folder, name, text), **choices)
