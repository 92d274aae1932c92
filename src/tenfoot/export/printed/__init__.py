"""Pages to print: the rules, a card for each character, or one character's whole sheet."""
