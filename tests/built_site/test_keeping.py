"""A campaign is never lost to the browser."""

import random
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from outside import eventually
from playwright.sync_api import Error, expect

DATA = Path(__file__).parents[1] / "data"

# Gives notes one after another for ever, and returns once so many have been acknowledged.
_KEEP_NOTING = """async ([first, count]) => {
    const { send } = await import(new URL("table/static/connection.js", location));
    const headers = { "Content-Type": "application/json" };
    return new Promise(async (resolve, reject) => {
        for (let number = first; ; number++) {
            const body = JSON.stringify({ command: { do: "note", text: `Note ${number}` } });
            if (!(await send("/api/commands", { method: "POST", headers, body })).ok) reject();
            if (number === first + count - 1) resolve();
        }
    });
}"""


def numbered(count):
    return [f"Note {number}" for number in range(count)]


@pytest.mark.timeout(3000)
def test_no_acknowledged_command_is_lost_when_the_tab_or_the_browser_is_killed(switch_on, campaign, pytestconfig):
    chance, device = random.Random(1), switch_on()
    tab, acknowledged = device.open(), 0
    tab.bring_in(campaign.path)
    for kill in range(2 if pytestconfig.getoption("quick") else 50):
        first, count = len(tab.notes()), chance.randint(1, 6)
        tab.page.evaluate(_KEEP_NOTING, [first, count])
        acknowledged = first + count
        if kill % 2:
            with suppress(Error), tab.page.expect_event("crash"):
                tab.page.goto("chrome://kill")
            tab.page.close()
        else:
            device.kill()
            device = switch_on()
        tab = device.open()
        notes = tab.notes()
        assert len(notes) >= acknowledged
        assert notes == numbered(len(notes))


@pytest.mark.slow
def test_other_tabs_share_the_table_and_take_it_over_when_it_sleeps_or_closes(switch_on, campaign):
    device = switch_on()
    device.context.add_init_script("StorageManager.prototype.persist = async () => (window.askedToPersist = true)")
    first = device.open()
    assert not first.page.evaluate("window.askedToPersist")
    first.bring_in(campaign.path)
    eventually(lambda: first.page.evaluate("window.askedToPersist"), "the site to ask for persistent storage")
    second = device.open("#/referee/table")
    first.referee("note", text="Note 0")
    second.referee("note", text="Note 1")
    expect(second.screen.locator("#log")).to_contain_text("Note 0")
    assert (len(first.page.workers), len(second.page.workers)) == (1, 0)

    # A tablet stops the scripts of a tab that is out of sight.
    debugger = device.context.new_cdp_session(first.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    with second.page.expect_worker():
        pass
    debugger.send("Debugger.disable")
    eventually(lambda: first.page.evaluate("true") and not first.page.workers, "the first tab to give way")
    first.when_running()
    first.referee("note", text="Note 2")
    assert second.notes() == numbered(3)

    # A worker that is closing can still answer a roll call.
    with first.page.expect_worker():
        second.page.close()
    first.when_running()
    first.referee("note", text="Note 3")
    assert first.notes() == numbered(4)


@pytest.mark.slow
def test_a_table_that_has_been_taken_over_writes_and_answers_nothing(tab, campaign):
    tab.bring_in(campaign.path)
    tab.referee("note", text="Note 0")
    tab.page.evaluate("""() => new Promise((done) => {
        indexedDB.open(`tenfoot ${location.pathname} campaigns`).onsuccess = ({ target }) => {
            const notes = target.result.transaction("notes", "readwrite").objectStore("notes");
            notes.put("another tab", "writer").onsuccess = done;
        };
    })""")
    with pytest.raises(Error, match="The table has gone"):
        tab.referee("note", text="Note 9")
    assert tab.notes() == ["Note 0"]


@pytest.mark.slow
def test_a_full_store_is_a_clear_error_and_changes_nothing(switch_on, campaign):
    device = switch_on()
    tab = device.open()
    tab.bring_in(campaign.path)
    tab.referee("note", text="Note 0")
    browser, origin = device.context.new_cdp_session(tab.page), tab.page.evaluate("origin")
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})

    # Chromium goes by what it last knew of the space left, for up to half a minute.
    def refusal():
        response = tab.referee.order("note", text=secrets.token_hex(200))
        return None if response.is_success else response

    refused = eventually(refusal, "the store to be full", pause=1)
    assert (refused.status_code, refused.json()["error"].split(". ")[:2]) == (
        503,
        ["This browser has no room left for the campaign", "Nothing was changed"],
    )
    assert tab.referee.order("note", text="Note 9").status_code == 503
    assert tab.notes() == ["Note 0"]
    assert tab.referee.get("/campaign/file?name=keep").content.startswith(b"SQLite")

    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.referee("note", text="Note 1")

    # What the browser clears while the table is open is stored again.
    browser.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    tab.referee("note", text="Note 2")
    tab.page.reload()
    tab.wait_for_table()
    assert tab.notes() == numbered(3)


@pytest.mark.slow
@pytest.mark.parametrize("old", sorted(DATA.glob("**/format-*.tenfoot")), ids=lambda path: path.stem)
def test_a_file_of_any_format_goes_in_and_its_copy_opens_in_the_command(old, tab, terminal, tmp_path):
    shutil.copy(old, tmp_path / "before.tenfoot")
    before = terminal.json("status", "-c", "before.tenfoot")
    tab.go("/campaigns")
    tab.screen.get_by_label("Open a copy").set_input_files(old)
    expect(tab.screen.locator("h1.brand")).to_have_text(old.stem)
    expect(tab.page.locator("#last-copy")).to_contain_text("No copy saved yet.")
    tab.referee("note", text="Note 0")

    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="End the evening").click()
    assert download.value.suggested_filename == old.name
    download.value.save_as(tmp_path / "after.tenfoot")
    expect(tab.screen.locator("#players-recap")).to_be_visible()
    expect(tab.page.locator("#last-copy")).to_have_text("Last copy: just now.")
    assert "Note 0" in terminal("log", "-c", "after.tenfoot")
    assert terminal.json("status", "-c", "after.tenfoot")["party"] == before["party"]

    tab.referee("note", text="Note 1")
    expect(tab.page.locator("#copies.urgent")).to_contain_text("there has been play since")


@pytest.mark.slow
def test_a_real_file_is_kept_up_to_date_until_something_else_changes_it(tab, campaign, terminal, tmp_path):
    # Nothing can work the browser's own dialog, so it gives a file of the browser's own.
    the_file = "(await navigator.storage.getDirectory()).getFileHandle('kept.tenfoot', { create: true })"
    tab.page.evaluate(f"() => {{ showSaveFilePicker = async () => {the_file} }}")

    def log_in_the_file():
        read = f"async () => [...await (await (await {the_file}).getFile()).bytes()]"
        with suppress(Error):  # It is being replaced.
            (tmp_path / "kept.tenfoot").write_bytes(bytes(tab.page.evaluate(read)))
        return terminal("log", "-c", "kept.tenfoot")

    tab.bring_in(campaign.path)
    tab.go("/referee/table")
    tab.page.get_by_role("button", name="Keep a file up to date").click()
    expect(tab.page.locator("#last-copy")).to_have_text("Kept up to date in kept.tenfoot.")
    log_in_the_file()
    tab.referee("note", text="Note 0")
    eventually(lambda: "Note 0" in log_in_the_file(), "the file to be written")

    tab.page.evaluate(f"""async () => {{
        const draft = await (await {the_file}).createWritable({{ keepExistingData: true }});
        await draft.write("SQLite");
        await draft.close();
    }}""")
    tab.referee("note", text="Note 1")
    expect(tab.page.locator("#last-copy")).to_contain_text("kept.tenfoot was changed elsewhere, so it is left alone.")
    assert "Note 1" not in log_in_the_file()


@pytest.mark.slow
def test_a_campaign_is_removed_only_by_its_exact_name_and_not_while_it_is_open(tab, campaign):
    old, current = tab.bring_in(campaign.path), tab.bring_in(campaign.path)
    for name in (current, old.upper()):
        assert "Nothing was removed" in tab.referee.post("/campaign/remove", {"name": name}).json()["error"]
    tab.go("/campaigns")
    tab.screen.get_by_text("Remove a campaign from this browser").click()
    tab.screen.get_by_label("Type what it is called").fill(old)
    tab.screen.get_by_role("button", name="Remove it for good").click()
    expect(tab.screen.get_by_role("button", name=old, exact=True)).to_have_count(0)
