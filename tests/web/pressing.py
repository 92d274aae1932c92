"""Pressing a page's buttons. For a moment after each press, the page takes another for a slip."""

from contextlib import suppress

from playwright.sync_api import Error, FrameLocator

_LAST_PRESS_IS_OVER = """() => new Promise((resolve) => {
    const look = () => document.body.hasAttribute("data-busy") || resolve();
    new MutationObserver(look).observe(document.body, { attributeFilter: ["data-busy"] });
    setTimeout(resolve, 5000);
    look();
})"""


def press(within, name):
    """`within` is a page or a frame, or a locator of either kind."""
    scope = within.locator("body") if isinstance(within, FrameLocator) else within
    # The click would wait too, but by scrolling to and fro and trying again. So it does no harm if the page is left.
    with suppress(Error):
        scope.evaluate(_LAST_PRESS_IS_OVER)
    within.get_by_role("button", name=name, exact=True).click()
