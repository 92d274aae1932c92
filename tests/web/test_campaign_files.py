"""Saving a copy of a campaign from its pages, and bringing one in."""

from pathlib import Path

import pytest

OLD = Path(__file__).parents[1] / "data" / "format-1.tenfoot"


def bring_in(caller, name, data):
    return caller.client.post("/campaign/file", params={"name": name}, content=data, headers=caller.headers)


def names_in(folder):
    return sorted(each.name for each in folder.iterdir() if "tenfoot" in each.name)


def test_a_copy_comes_back_beside_its_original_and_that_is_said(referee, tmp_path):
    referee("note", text="Before the copy.")
    copy = referee.get("/campaign/file?name=keep")
    assert copy.headers["content-disposition"] == "attachment; filename*=UTF-8''keep.tenfoot"
    referee("note", text="After the copy.")

    brought = bring_in(referee, "KEEP.tenfoot", copy.content).json()
    assert brought["notices"] == ["That file is now the campaign called KEEP 2. No other campaign was changed."]
    assert names_in(tmp_path) == ["KEEP 2.tenfoot", "keep.tenfoot"]
    assert referee.view["log"][-1]["lines"][0]["text"] == "Note: Before the copy."


def test_an_old_file_is_upgraded_and_leaves_no_backup(referee, tmp_path):
    assert bring_in(referee, "Old.tenfoot", OLD.read_bytes()).json() == {"campaign": "Old", "notices": []}
    assert names_in(tmp_path) == ["Old.tenfoot", "keep.tenfoot"]


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("notes.txt", b"The party went north.", "is not a Tenfoot campaign"),
        ("empty.tenfoot", b"", "is not a Tenfoot campaign"),
        ("short.tenfoot", OLD.read_bytes()[:9000], "is damaged"),
        ("../up.tenfoot", OLD.read_bytes(), "is also its file's"),
    ],
    ids=["text", "empty", "cut short", "a path"],
)
def test_what_is_no_campaign_changes_nothing(referee, tmp_path, name, data, why):
    assert why in bring_in(referee, name, data).json()["error"]
    assert names_in(tmp_path) == ["keep.tenfoot"]
    assert referee.get("/campaign").json()["campaign"] == "keep"


def test_files_are_the_referees_and_a_server_removes_none(referee, finn):
    assert (finn.get("/campaign/file?name=keep").status_code, bring_in(finn, "a", b"").status_code) == (403, 403)
    assert referee.post("/campaign/remove", {"name": "keep"}).status_code == 404


def test_the_demo_is_offered_to_a_newcomer_and_replaces_nothing(serve):
    referee = serve(None).referee
    assert "Try the demo" in referee.get("/").text
    assert [referee.post("/campaign/demo", {}).json()["campaign"] for _ in range(2)] == ["Demo", "Demo 2"]
    assert "Try the demo" not in referee.get("/campaigns").text
