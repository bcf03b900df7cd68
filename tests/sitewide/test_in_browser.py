"""Every kind of page, on a phone and a laptop, light and dark, in a real browser."""

import json
import re

from axe_playwright_python.base import AXE_SCRIPT

from tests.processes import ROOT

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOURS = ["color-contrast", "link-in-text-block"]  # the only rules that the scheme can change
SCREENS = [(360, "light", WCAG_22_AA), (360, "dark", COLOURS), (1280, "dark", WCAG_22_AA), (1280, "light", COLOURS)]
# Django's admin has tests of its own, and the rest are not pages.
NOT_WALKED = re.compile(r"admin:(?!login)|remove_demo|api:(?!openapi-view)|api_unknown|healthz|sign_out|desk_agree")
SEEN_SIGNED_OUT = "sign_in", "admin:login", "invitation", "password_reset", "password_reset_confirm"
LOAD = """
import json
from tests.sitewide import addresses, example
built = example.build()
print(json.dumps([built.sessions, addresses.with_variants(built)]))
"""
INSPECT = """async runOnly => {
    document.getAnimations().forEach(fade => fade.finish());  // from the scheme before
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false, iframes: false});
    const faults = violations.map(({id, nodes}) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) faults.push(`scrolls sideways, to ${page.scrollWidth} px`);
    for (const {complete, naturalWidth, src} of document.images) if (complete && !naturalWidth) faults.push(src);
    return faults;
}"""


def test_every_kind_of_page_fits_is_accessible_and_keeps_to_this_host(site, page):
    site.run("migrate")
    sessions, addresses = json.loads(site.run("shell", "--no-imports", "--command", LOAD).stdout)
    site.start()
    faults = []

    def refuse_other_host(route):
        faults.append(f"{page.url} asks for {route.request.url}")
        route.abort()

    page.add_init_script(AXE_SCRIPT)
    page.route(re.compile(f"^(?!{re.escape(site.url)}/)"), refuse_other_host)
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    page.on("console", lambda said: said.type == "error" and faults.append(f"{page.url}: {said.text}"))
    pages = [
        (name, url) for name, url in addresses if not NOT_WALKED.match(name) and not re.search(r"\.\w+(\?|$)", url)
    ]
    for name, url in pages:
        page.context.clear_cookies()
        if url.startswith("/desk/") and name not in SEEN_SIGNED_OUT:
            session = sessions["coach" if name in ("desk_team", "desk_report") else "admin"]
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.goto(site.url + url)  # any status but success is an error in the console
        faults += [f"{url} {fault}" for fault in inspect(page)]
    assert len(pages) > 50
    assert not faults, "\n".join(faults)


def inspect(page):
    """Each fault once, with the first screen that shows it."""
    found = {}
    for width, scheme, rules in SCREENS:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        for fault in page.evaluate(INSPECT, rules):
            found.setdefault(" ".join(fault.split()), f"at {width} px, {scheme}")
    return [f"{screen}: {fault}" for fault, screen in found.items()]


def test_a_right_to_left_name_leaves_its_score_after_it(page):
    page.set_content('<p><a href="#">שלום</a> <b>71</b></p>')
    assert page.locator("a").bounding_box()["x"] > page.locator("b").bounding_box()["x"]  # left to itself
    page.add_style_tag(path=ROOT / "static/css/site.css")
    assert page.locator("a").bounding_box()["x"] < page.locator("b").bounding_box()["x"]
