"""What is for sale."""

from tenfoot.export.listing import ListRow
from tenfoot.rulebook.things.shop import Ware
from tenfoot.words import capital, spoken


def ware_row(ware: Ware, purse: str) -> ListRow:
    price = f"{ware.price:,} {spoken(purse)}"
    return ListRow(capital(ware.name), [price if ware.lot == 1 else f"{ware.lot} for {price}"])
