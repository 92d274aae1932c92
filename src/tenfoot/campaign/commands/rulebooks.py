"""Commands that change the rules in use. Past entries stay as they were."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.monsters import follow_traits, kinds_in_fight
from tenfoot.campaign.shelved_books import put_away, take_down
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.conditions import end, review
from tenfoot.engine.conditions_from_things import follow_things
from tenfoot.engine.table_rolls.links import find_table
from tenfoot.engine.things.places import Carried
from tenfoot.engine.world import World
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.faults import RulebookError
from tenfoot.formula.values import Value, shown
from tenfoot.rulebook.characters.idle_values import idle_values
from tenfoot.rulebook.characters.sheets import Sheet, Sheets
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import checked_game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled, bundled_names, games_among, games_brought, shelf
from tenfoot.rulebook.source.restacking import identity, restacked, without
from tenfoot.words import briefly, choose, find, key, listed, match, spoken, tidy_name


def _follow_rules(state: CampaignState) -> None:
    were_standing = [each.name for each in state.game.standing_conditions]
    play = state.rules_changed()
    for creature in play.world.creatures:
        for held in creature.conditions:
            if held.condition.name in were_standing and not held.condition.holds_while:
                end(play, held)
        follow_things(play, creature)
        review(play, creature)


class ChangeSettings(Command):
    """Changes settings of the campaign's rulebooks."""

    do: Literal["set-rules"] = "set-rules"
    settings: dict[str, Any]

    def apply(self, state: CampaignState) -> dict[str, Any]:
        if not self.settings:
            raise TenfootError(
                f"Say which setting to change, and to what. The settings are {listed(state.rules.settings)}."
            )
        before, after = state.rules, state.rules.with_settings(self.settings)
        for name, value in after.chosen.items():
            if after.settings[name].field.ask.is_ == "table" and value and value != before.chosen.get(name):
                after = after.with_settings({name: find_table(state.world, str(value)).name})
        state.records.put("rules", "settings", after.chosen)
        for name in (choose("setting", each, after.settings) for each in self.settings):
            was, now = (shown(rules.settings[name].value) or "blank" for rules in (before, after))
            tell = state.confide if after.settings[name].field.ask.secret else state.announce
            tell(f"The setting {spoken(name)} is now {now} (it was {was}).")
        _follow_rules(state)
        return {"settings": {name: setting.value for name, setting in after.settings.items()}}


class BookText(BaseModel):
    """A rulebook to adopt. With no text, it is the bundled book of that name. `path` only records its origin.

    `was` is the checksum of the campaign's copy that this is an edit of, or "new". If that is not so, it is refused.
    """

    name: str
    text: str | None = None
    path: str | None = None
    was: str | None = None

    @classmethod
    def of(cls, book: Book) -> "BookText":
        return cls(name=book.name, text=book.text, path=str(book.path) if book.path else None)

    def book(self) -> Book:
        if self.text is None:
            return bundled(choose("bundled rulebook", self.name, bundled_names()))
        return Book.of(tidy_name(self.name, "A rulebook's name"), self.text, Path(self.path) if self.path else None)


def _use(state: CampaignState, game: Game, new: Sequence[Book], restored: Mapping[str, Any] = {}) -> None:
    """Puts the game's books in use. Settings that still apply are kept, unless they are `restored` with a book."""
    books = game.rules.books
    for animal in state.records.all("animal").values():
        if not (game.has_animals and game.animals.kind_called(animal["kind"])):
            raise TenfootError(f"Those rules have no {animal['kind']}. First remove {animal['name']} from the party.")
    unset = game.rules
    settings = unset.settings
    chosen = {}
    for name, value in state.rules.chosen.items():
        try:
            chosen[name] = find("setting", name, settings).field.read(value)
        except TenfootError:
            tell = state.confide if state.rules.settings[name].field.ask.secret else state.announce
            tell(f"The setting {spoken(name)} ({shown(value)}) no longer applies.")
    state.notices += _clashes(state.rules, unset, {n: v for n, v in chosen.items() if n not in restored}, new)
    for name, value in restored.items():
        with suppress(TenfootError):
            chosen[name] = find("setting", name, settings).field.read(value)
    state.notices += _changes_to_sheets(state.rules.sheets, unset.sheets, [sheet_of(each) for each in state.party])
    for sheet in (sheet_of(each) for each in state.party if not each.is_lost):
        heard = list(idle_values(state.rules, sheet))
        state.notices += [each for each in idle_values(unset, sheet) if each not in heard]
    for sentence in games_brought(books):
        state.announce(sentence)
    counts, counted_treasure = state.records.all("party"), state.rules.party.carried_worth
    state.use_books(books)
    state.records.put("rules", "settings", chosen)
    rules = unset.with_settings(chosen)
    follow_traits(state, state.rules, rules)
    for id, record in state.records.all("character").items():
        sheet = rules.sheets.revalidated(record["sheet"])
        state.records.put("character", id, record | {"sheet": sheet})
        lacking = [each.name for each in rules.sheets.fields.values() if each.required and each.name not in sheet]
        if lacking and not record["retired"]:
            state.notices.append(f"{sheet['name']}'s sheet now needs {listed(lacking)}.")
    for name in counts.keys() & rules.party.fields.keys():
        state.records.put("party", name, rules.party.fields[name].read(counts[name]))
    _follow_rules(state)
    if rules.party.carried_worth and not counted_treasure:
        state.notices += _newly_treasure(state.world)


def _newly_treasure(world: World) -> Iterator[str]:
    """Only the referee knows whether coins and gems that the old rules took for gear have earned their XP."""
    for character in world.living:
        if treasure := world.treasure_in(Carried(character).things(world)):
            yield (
                f"{character.name} carries {listed(each.words for each in treasure)}, which the next award will now "
                "share out as XP and gold. Strike off any that has been counted already."
            )


def _changes_to_sheets(before: Sheets, after: Sheets, party: Sequence[Sheet]) -> Iterator[str]:
    """A notice for each sheet field whose default the new rules change, naming the characters who rely on it."""
    for field in (each for each in after.fields.values() if each.default is not None):
        names, old = [each["name"] for each in party if field.name not in each], before.fields.get(field.name)
        is_news = (
            shown(old.default or "") != shown(field.default or "") if old else field.ask.roll and field.default == 0
        )
        if names and is_news:
            whose = briefly(names, "character")
            yield f"For {whose}, {spoken(field.name)} is now {shown(field.default)} until you set it."


def _clashes(before: Rules, unset: Rules, chosen: Mapping[str, Value], new: Sequence[Book]) -> Iterator[str]:
    """A notice for each setting that the referee chose, and a new book would have otherwise."""
    for name, value in chosen.items():
        setting = unset.settings[choose("setting", name, unset.settings)]
        if setting.book in new and setting.book.name != before.settings[name].book.name and setting.value != value:
            wanted = f"{setting.book.title} would have it {shown(setting.value)}"
            yield f"The setting {spoken(name)} stays {shown(value)}, as you set it. {wanted}."


class Adopt(Command):
    """Adopts new or edited rulebooks. A copy that would be lost goes on the shelf; `replace` allows that."""

    do: Literal["adopt"] = "adopt"
    books: list[BookText]
    replace: bool = False

    def apply(self, state: CampaignState) -> None:
        from tenfoot.authoring.proofreading.broken_monsters import blame_a_replaced_trait
        from tenfoot.authoring.proofreading.proofs import notices_of, vetted

        new = [book for each in self.books if (book := self._if_new(state, each))]
        new += bundled_books_needed(state.rules, new) + self._parts(state)
        if not new:
            state.is_step = False
            state.confide(
                "Nothing has changed." if state.notices else "The campaign already has these rules, word for word."
            )
            return
        stacked = restacked(state.rules.books, new)
        proofs = vetted(new, stacked)
        state.notices += notices_of(proofs)
        try:
            _use(state, proofs[0].game if len(proofs) == len(new) else checked_game(stacked, new), new)
        except RulebookError:
            blame_a_replaced_trait(stacked)
            raise
        state.announce(f"The campaign adopts {listed(book.title for book in new)}.")

    def _parts(self, state: CampaignState) -> list[Book]:
        """Newer versions of the parts of the bundled books being adopted, except parts that the campaign has edited.

        A part relies on the rest of its game, so it brings the newer version of the whole.
        """
        named = [book for each in self.books if (book := each.book()).is_as_bundled and not book.path]
        games = [bundled(name) for name in games_among(state.rules.books)]
        games = [game for game in games if any(book.is_part_of(game) for book in named)]
        names = [game.name for game in games] + [name for book in named + games for name in book.contents.parts]
        parts = [bundled(name) for name in dict.fromkeys(names) if not match(name, self._names)]
        return [each for each in parts if (old := _counterpart(state, each)) and not (old.edited or old.is_as_bundled)]

    @property
    def _names(self) -> list[str]:
        return [each.name for each in self.books]

    def _if_new(self, state: CampaignState, offered: BookText) -> Book | None:
        book = offered.book()
        typed = not book.path and (offered.was is not None or not book.is_as_bundled)
        old = _counterpart(state, book, typed=typed)
        if old and old.text == book.text and (typed or not old.edited):
            return None
        if typed:
            return self._typed(state, book, old, offered.was)
        if old and old.edited and old.text != book.text:
            source = book.path.name if book.path else f"the bundled {book.name}"
            if not self.replace and old.edited == book.checksum:
                state.notices.append(f"{old.name} keeps the edits made in this campaign, as {source} has none.")
                return None
            self._displace(state, old, f"The campaign has its own edits to {old.name}, and {source} differs.")
        return book

    def _typed(self, state: CampaignState, book: Book, old: Book | None, was: str | None) -> Book:
        """The book for text typed in the editor, keeping the name and path of the `old` book that it replaces."""
        if old and was in (None, old.checksum):
            put_away(state, old)
        elif old:
            self._displace(state, old, f"The campaign has a book called {old.name}, which this is not an edit of.")
        edited = (old.edited or old.checksum) if old else "new"
        return Book.of(
            old.name if old else book.name, book.text, old.path if old else None, "" if book.is_as_bundled else edited
        )

    def _displace(self, state: CampaignState, old: Book, why: str) -> None:
        if not self.replace:
            raise TenfootError(why, Advice.REPLACE_BOOK, book=old.name)
        put_away(state, old)

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "books": [book.name for book in self.books]}


def bundled_books_needed(rules: Rules, new: Sequence[Book]) -> list[Book]:
    """The bundled books to adopt along with `new`.

    The base book and the shelf's `on_hand` books depend on each other, so a campaign that lacks some gets them
    together.
    """
    names, in_use = [*shelf()["on_hand"], shelf()["base"]], {book.name: book for book in rules.books}
    lacks_one = any(name not in in_use for name in shelf()["on_hand"])
    is_a_whole_game = any(book.contents.foundation for book in restacked(rules.books, new))
    if not (lacks_one and (is_a_whole_game or any(book.is_as_bundled and book.name in names for book in new))):
        return []
    missing = [name for name in shelf()["on_hand"] if name not in in_use]
    base = in_use.get(shelf()["base"])
    missing += [base.name] if base and not (base.edited or base.path or base.is_as_bundled) else []
    return [bundled(name) for name in missing if name not in [book.name for book in new]]


def _counterpart(state: CampaignState, book: Book, *, typed: bool = False) -> Book | None:
    """The book in use that `book` would replace, if any."""
    named = [each for each in state.rules.books if key(each.name) == key(book.name)]
    return next((each for each in reversed(named) if typed or identity(each) == identity(book)), None)


class TakeBook(Command):
    """Puts a book from the campaign's shelf back in use. One of the same name takes its place there."""

    do: Literal["take-book"] = "take-book"
    label: str

    def apply(self, state: CampaignState) -> None:
        book, settings = take_down(state, self.label)
        if old := _counterpart(state, book):
            put_away(state, old)
        _use(state, checked_game(restacked(state.rules.books, [book]), [book]), [book], settings)
        state.announce(f"The campaign adopts {book.title}.")


class DropBook(Command):
    """Stops using a rulebook, and puts it on the shelf."""

    do: Literal["drop-book"] = "drop-book"
    name: str

    def apply(self, state: CampaignState) -> None:
        in_use = state.rules.books
        rest = without(in_use, self.name)
        gone = [book for book in in_use if not any(book is each for each in rest)]
        dropped = gone[-1]
        if needed := [name for name in kinds_in_fight(state.world) if any(name in e.contents.monster for e in gone)]:
            raise TenfootError(f"{needed[0]} is in the fight. End that first.")
        state.announce(f"The campaign drops {dropped.title}.")
        for book in gone:
            put_away(state, book)
        files = [book for book in rest if book.path]
        _use(state, checked_game(rest, files), files)
