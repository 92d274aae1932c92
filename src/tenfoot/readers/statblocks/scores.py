"""Ability scores, which would otherwise be taken for more of the attacks that they follow."""

import re

from tenfoot.readers.statblocks.values import Notes, plain

_NAME = r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|wil(?:lpower)?|cha(?:risma)?"
_VALUE = r"[-+]?\d{1,2}\b"
_NUMBER_FIRST = rf"(?<![\w+-])({_VALUE}) ({_NAME})\b"
_NAME_FIRST = rf"\b({_NAME}):? ({_VALUE}(?: \([-+]?\d\))?)"
_BY_NAME = re.compile(rf"(?:{_NAME_FIRST}(?:[,;]? |(?=[.\n]|$))){{3,7}}|(?:{_NUMBER_FIRST}[,;]? ?){{3,7}}", re.I)
_INITIALS = ("S", "D", "C", "I", "W", "Ch")
_BY_INITIAL = re.compile(r"\b" + ",? ".join(rf"{initial} ({_VALUE})" for initial in _INITIALS))
_IN_ORDER = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_SCORE_OF = dict(zip(map(str.upper, _INITIALS), _IN_ORDER, strict=True)) | {name: name for name in _IN_ORDER}


def with_scores_apart(text: str) -> str:
    """The text with each run of three or more scores as "STR 14, DEX 10", which are labels that are known."""
    return _BY_NAME.sub(_from_names, _BY_INITIAL.sub(_from_initials, text))


def modifiers_as_scores(labelled: dict[str, str], notes: Notes) -> dict[str, str]:
    """The labelled fields with each bare modifier, such as "S +4", as the score that rules can read: "STR 18 (+4)"."""
    scores = {
        label: (_SCORE_OF[label.upper()], f"{max(1, 10 + 2 * int(modifier[0]))} ({text})")
        for label, text in labelled.items()
        if label.upper() in _SCORE_OF and (modifier := re.fullmatch(r"[-+]\d", plain(text)))
    }
    # Fewer may be something else, such as the bonus to a save.
    if len(scores) < 3:
        return labelled
    notes.assumed.append(
        f"Its modifiers are taken as scores, such as {' '.join(next(iter(scores.values())))}. "
        "They count in its saves only if the rules save by scores."
    )
    return dict(scores.get(label, (label, text)) for label, text in labelled.items())


def _from_initials(run: re.Match[str]) -> str:
    # With their signs they are modifiers, which are known by their initials.
    if any(each[0] in "+-" for each in run.groups()):
        return re.sub(r"(?<= )(?=\d)", "+", run[0])
    return ", ".join(f"{name} {value}" for name, value in zip(_IN_ORDER, run.groups(), strict=True))


def _from_names(run: re.Match[str]) -> str:
    if run[0][0].isalpha():
        return re.sub(_NAME, lambda name: name[0] if len(name[0]) == 3 else name[0][:3].upper(), run[0], flags=re.I)
    return re.sub(_NUMBER_FIRST, lambda score: f"{score[2][:3].upper()} {score[1]}", run[0], flags=re.I)
