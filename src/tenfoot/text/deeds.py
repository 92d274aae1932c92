"""Puts the actions in a rule's `do` column into words."""

from collections.abc import Container, Iterable, Mapping

from tenfoot.dice import tree
from tenfoot.dice.tree import Node
from tenfoot.text.phrases import Phrases
from tenfoot.words import listed

_TO_BE = {"is": ("be", "stop being"), "has": ("have", "lose"), "is under": ("be under", "stop being under")}
_SHARES = {2: "half", 3: "a third", 4: "a quarter"}


class DeedsInWords:
    """Words a rule's actions as instructions to the creature affected, such as "take 1d6 damage"."""

    def __init__(self, words: Phrases, wordings: Mapping[str, str] = {}, stacking: Container[str] = ()) -> None:
        """`wordings` gives the verb for each condition: "is", "has" or "is under"."""
        self._words, self._wordings, self._stacking = words, wordings, stacking

    def of(self, deeds: Iterable[Node]) -> str:
        told = [self._deed(each) for each in deeds]
        return listed(told) if told else ""

    def _deed(self, node: Node) -> str:
        match node:
            case tree.Provided(deed, test):
                return f"{self._deed(deed)} if {self._words.claim(test)}"
            case tree.Choice(yes, test, no):
                return f"{self._deed(yes)} if {self._words.claim(test)}, or else {self._deed(no)}"
        assert isinstance(node, tree.Call)
        return self._verb(node.name, node.arguments)

    def _verb(self, verb: str, arguments: tuple[Node, ...]) -> str:
        if not arguments:
            return "stay standing" if verb == "stand" else "make one more attack"
        match verb, arguments:
            case "find", (thing, tree.Comparison(right=worths)):
                return f"find one {self._words.amount(thing)} for each of {self._words.amount(worths)}"
        first, *rest = (
            each.notation if isinstance(each, tree.Pool) else self._words.amount(each) for each in arguments
        )
        match verb, arguments:
            case ("hurt", _):
                return f"take {' '.join([first, *rest])} damage"
            case ("heal", _):
                return f"regain {first} hp"
            case ("lessen", (amount,)):
                return self._lessening(amount, first)
            case ("deal", (tree.Arithmetic("×", tree.Member(tree.Name("blow"), "amount"), tree.Number(2)),)):
                return "double the damage"
            case ("deal", (tree.Arithmetic("+", tree.Member(tree.Name("blow"), "amount"), more),)):
                return f"add {self._words.amount(more)} to the damage"
            case ("deal", _):
                return f"change the damage to {first}"
            case ("instead", _):
                return f"“{first}” in place of attacking"
            case ("out", _):
                return "die" if first.lower() == "dead" else f"be out ({first})"
            case ("gain", (_, length)) if first in self._stacking and not isinstance(length, tree.Text):
                return f"gain as many levels of {first} as {rest[0]}"
            case ("lose", (_, _)):
                return f"take {rest[0]} from the level of {first}"
            case ("gain", _):
                return f"{_TO_BE[self._wordings.get(first, 'is')][0]} {first}" + "".join(
                    f" for {each}" for each in rest
                )
            case ("lose", _):
                return f"{_TO_BE[self._wordings.get(first, 'is')][1]} {first}"
            case ("summon", _):
                return f"bring in {first} × {rest[0]}" if rest else f"call {first} more of its kind"
            case ("give" | "take" | "drop" | "hand" | "wield" | "find", _):
                does = {"give": "gain", "take": "lose", "hand": "be handed"}.get(verb, verb)
                return f"{does} {f'{rest[0]} × ' if rest else ''}{first}"
            case ("find_on", _):
                return f"find what the {first} table gives" + "".join(f", rolled {each} times" for each in rest)
            case ("gather", _):
                return f"pick up {first} in every 100 of what lies here"
            case ("roll" | "meet", (_, _, _)):
                return f"roll on the {first} table as many times as {rest[1]}"
            case ("roll" | "meet", _):
                return f"roll on the {first} table" + "".join(f", adding {each}" for each in rest)
            case ("check", _):
                return f"roll {self._words.called_check(arguments)}"
            case ("add", (_, tree.Number(amount))) if amount < 0:
                return f"take {-amount} from {first}"
            case ("add", (_, tree.Arithmetic("-", tree.Number(0), amount))):
                return f"take {self._words.amount(amount)} from {first}"
            case ("add", _):
                return f"add {rest[0]} to {first}"
        return f"set {first} to {rest[0]}"

    def _lessening(self, amount: Node, in_words: str) -> str:
        match amount:
            case tree.Member(tree.Name("blow"), "amount"):
                return "take no damage"
            case tree.Arithmetic("/", tree.Member(tree.Name("blow"), "amount"), tree.Number(parts)) if parts in _SHARES:
                return f"ignore {_SHARES[parts]} of the damage, rounded down"
            case tree.Choice(yes, test, no):
                return self._deed(tree.Choice(tree.Call("lessen", (yes,)), test, tree.Call("lessen", (no,))))
        return f"lessen the damage by {in_words}"
