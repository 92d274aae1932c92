"""The referee's log never takes the place of the players' copy."""

import tenfoot


def test_only_the_players_own_copy_is_guarded(terminal, tmp_path):
    path = tenfoot.new_campaign(tmp_path / "game.tenfoot", "d6").path
    terminal("note", "Draw a map for the players", "-c", path)
    mine, theirs = tmp_path / "mine.md", tmp_path / "theirs.md"
    terminal("log", "-o", mine, "-c", path)
    terminal("note", "The duke is a rat", "-c", path)
    terminal("log", "-o", mine, "-c", path)
    assert "The duke is a rat" in mine.read_text()

    terminal("log", "--as", "players", "-o", theirs, "-c", path)
    assert "is the players' copy" in terminal.refusal("log", "-o", theirs, "-c", path)
    assert "duke" not in theirs.read_text()
