"""The first visit, and new versions of the site."""

import json
import shutil
from hashlib import sha256

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

STYLES = "table/static/theme.css"


def publish(host, folder, name, *, is_whole=True):
    """Has the host serve a copy of the site, with its name in one of its style sheets."""
    listed = json.loads((host.folder / "version.json").read_text("utf-8"))
    styles = (host.folder / STYLES).read_bytes() + f":root {{ --version: {name}; }}".encode()
    listed["version"], listed["files"][STYLES]["sha256"] = name, sha256(styles).hexdigest()
    host.folder = shutil.copytree(host.folder, folder / name)
    (host.folder / "version.json").write_text(json.dumps(listed), "utf-8")
    if is_whole:
        (host.folder / STYLES).write_bytes(styles)


def version_of(tab):
    return tab.screen.evaluate("getComputedStyle(document.documentElement).getPropertyValue('--version')")


def test_a_new_version_waits_until_the_evening_is_over_or_it_is_asked_for(switch_on, static_host, campaign, tmp_path):
    publish(static_host, tmp_path, "first")
    device = switch_on()
    tab = device.open()
    tab.bring_in(campaign.path)

    publish(static_host, tmp_path, "second")
    other = device.open()
    expect(other.page.locator("#update")).to_be_visible()
    assert version_of(other) == "first"
    # The browser is closed in mid-evening.
    device.close()
    device = switch_on()
    tab = device.open()
    assert version_of(tab) == "first"

    tab.page.close()
    device.context.add_init_script("const now = Date.now; Date.now = () => now() + 7 * 24 * 3600 * 1000")
    tab = device.open()
    assert version_of(tab) == "second"

    publish(static_host, tmp_path, "third")
    other = device.open()
    with tab.page.expect_navigation(), other.page.expect_navigation():
        other.page.get_by_role("button", name="Use it now").click()
    for each in (tab, other):
        each.wait_for_table()
        assert version_of(each) == "third"
    expect(tab.screen.locator("h1.brand")).to_have_text("keep")
    assert len(tab.page.evaluate("caches.keys()")) == 2


def test_a_first_visit_shows_its_progress_and_refuses_a_site_that_is_half_published(switch_on, static_host, tmp_path):
    publish(static_host, tmp_path, "half", is_whole=False)
    page = switch_on().context.new_page()
    page.add_init_script("""new MutationObserver((changes) => changes.forEach(({ addedNodes }) => {
        if (addedNodes[0]?.data?.startsWith("Getting")) window.progressSaid = addedNodes[0].data;
    })).observe(document, { childList: true, subtree: true })""")
    page.goto(static_host.url)
    expect(page.locator("#doing")).to_have_text("Tenfoot cannot start. Its files were being changed just then.")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert " MB. After this it works offline." in page.evaluate("progressSaid")


def test_it_can_be_put_on_a_home_screen(tab, device):
    manifest = device.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], device.url)
    for icon in json.loads(manifest["data"])["icons"]:
        width = tab.page.evaluate(
            "async (at) => (await createImageBitmap(await (await fetch(at)).blob())).width", icon["src"]
        )
        assert icon["sizes"] == f"{width}x{width}"
