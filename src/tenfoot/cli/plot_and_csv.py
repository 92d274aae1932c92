"""`--plot` and `--csv`, which `odds` and `forecast` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from typer import Option

from tenfoot.cli.output import aside
from tenfoot.dice.notation import Totals
from tenfoot.engine.comparison import Comparison
from tenfoot.export import spreadsheets
from tenfoot.export.output_files import Output
from tenfoot.frozen import frozen

if TYPE_CHECKING:
    from tenfoot.forecast.playtests import Findings

Plot = Annotated[Path | None, Option("--plot", metavar="FILE.png|.svg", help="Draw a chart too.")]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE.csv", help="Write the rows for a spreadsheet too.")]

Answer: TypeAlias = "Totals | Comparison | Findings"


@frozen
class Exports:
    plot: Output | None
    csv: Output | None

    @classmethod
    def of(cls, plot: Path | None, csv: Path | None) -> "Exports":
        return cls(Output.at(plot, "png", "svg") if plot else None, Output.at(csv, "csv") if csv else None)

    def write(self, answer: Answer) -> None:
        """Writes the chart and the CSV that were asked for. Both are built first, so that an error writes neither."""
        made: list[tuple[Output, str | bytes]] = []
        if self.plot:
            made.append((self.plot, _chart(answer, "png" if self.plot.form == "png" else "svg")))
        if self.csv:
            made.append((self.csv, _rows(answer)))
        for output, content in made:
            output.write(content)
            aside(f"Wrote {output.path}.")


def _chart(answer: Answer, form: Literal["png", "svg"]) -> bytes:
    from tenfoot.export import charts

    if isinstance(answer, Totals):
        return charts.totals_chart(answer, form)
    if isinstance(answer, Comparison):
        return charts.comparison_chart(answer, form)
    return charts.forecast_chart(answer, form)


def _rows(answer: Answer) -> str:
    if isinstance(answer, Totals):
        return spreadsheets.totals_csv(answer)
    if isinstance(answer, Comparison):
        return spreadsheets.comparison_csv(answer)
    return spreadsheets.forecasts_csv(answer)
