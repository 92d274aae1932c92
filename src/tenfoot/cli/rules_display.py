"""A check's inputs and settings, as help for the command that makes it."""

from tenfoot.cli.output import show_document
from tenfoot.export.document import Table, paragraph, section
from tenfoot.export.results.rulebooks import described, fields_table
from tenfoot.formula.values import shown
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.rules import Rules


def show_inputs(rules: Rules, check: Check, address: str) -> None:
    def filled_by(field: Field) -> str:
        source = check.froms.get(field.name)
        if not (source and source.footprint.reads("me", "foe")):
            return ""
        return f"Filled by {'--vs' if source.footprint.reads('foe') else '--who'}."

    settings = [[name, shown(each.value), described(each.field)] for name, each in rules.settings_of(check).items()]
    document = [section(f"tenfoot check {address} [name=value ...]", paragraph(check.about))]
    if check.inputs:
        document.append(section("Inputs", fields_table(check.inputs.values(), filled_by), minor=True))
    if settings:
        document.append(section("Settings, changed with --set name=value", Table([], settings), minor=True))
    show_document([*document, paragraph("`tenfoot check --help` lists the options.")])
