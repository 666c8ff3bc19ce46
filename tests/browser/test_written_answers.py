"""In Chromium, written answers show their pictures and mathematics, and run and fetch nothing."""

import base64
import json
import re

import pytest

from tests.grading.classroom.conftest import Classroom
from tests.grading.pictures import picture

OUTSIDE = "http://127.0.0.1:9/outside"  # every request is stopped inside the browser
RUN = "document.title = 'ran'"
SVG = (
    f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="{RUN}">'
    f'<script>fetch("{OUTSIDE}")</script><image href="{OUTSIDE}"/></svg>'
)
ACTIVE = [
    f"<script>{RUN}</script>",
    f'<img src="{OUTSIDE}" onerror="{RUN}">',
    f'<img src="data:image/png;base64,AAAA" srcset="{OUTSIDE}" onerror="{RUN}">',
    f"![]({OUTSIDE}) [a](javascript:{RUN.replace(' ', '')}) <{OUTSIDE}>",
    f'<iframe src="{OUTSIDE}"></iframe><object data="{OUTSIDE}"></object>',
    f'<video poster="{OUTSIDE}">',
    f'<style>@import "{OUTSIDE}";</style><link rel="stylesheet" href="{OUTSIDE}">',
    f'<meta http-equiv="refresh" content="0; url={OUTSIDE}"><base href="{OUTSIDE}">',
    f'<table background="{OUTSIDE}"><tr><td style="background: url({OUTSIDE})">a</td></tr></table>',
    f'<details open ontoggle="{RUN}"><form action="{OUTSIDE}"><input autofocus onfocus="{RUN}">',
    f'<math><mtext><table><mglyph><style><img src=x onerror="{RUN}">',
    rf'$\href{{{OUTSIDE}}}{{x}}$ $\text{{</math><img src=x onerror="{RUN}">}}$',
    f'<b title="$x$ <img src=x onerror={RUN}>">b</b>',
    SVG,
    f"![](data:image/svg+xml;base64,{base64.b64encode(SVG.encode()).decode()})",
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("course"))
    notebook = json.loads(room.notebook(why=r"$\frac{a}{b}$ ![mine](attachment:a.png)"))
    *_, answer, _, _ = cells = notebook["cells"]
    answer["attachments"] = {"a.png": {"image/png": picture(123)}}
    forms = ("text/html", "text/markdown", "image/svg+xml", "application/javascript")
    for text in ACTIVE:
        outputs = [{"output_type": "display_data", "data": {form: text}} for form in forms[:2]]
        cells[-2:-2] = [
            {"cell_type": "markdown", "source": text},
            {"cell_type": "code", "source": "pass", "outputs": outputs},
        ]
    outputs = [{"data": {forms[2]: SVG}}, {"data": {forms[3]: RUN}}]
    cells[-2:-2] = [{"cell_type": "code", "source": "'the end'", "outputs": outputs}]
    room.hand_in({"ada.ipynb": json.dumps(notebook)})
    room.grade()
    return room


@pytest.mark.parametrize("name", ["report.html", "feedback/ada.html"])
def test_the_sanitiser_is_enough_without_the_pages_policy(browser, graded, name):
    html, policies = re.subn("<meta http-equiv=.Content-Security.*", "", graded.read(name))
    assert policies == 1
    page, requests = browser.new_page(), []
    page.route("**", lambda route: (requests.append(route.request.url), route.abort()))
    page.set_content(html.replace('loading="lazy"', ""), wait_until="networkidle")
    assert "the end" in page.inner_text("main")
    assert requests == [] and page.title() != "ran"
    active = ".markdown :is(a, script, style, svg, iframe, form, [href], [onerror], [srcset])"
    assert page.locator(active).count() == 0
    page.close()


@pytest.mark.parametrize("name", ["report.html", "feedback/ada.html"])
def test_pictures_and_mathematics_show_without_scripts(browser, graded, name):
    page = browser.new_page(java_script_enabled=False)
    page.goto((graded.out / name).as_uri())
    assert page.get_by_alt_text("mine").evaluate("img => img.naturalWidth") == 123
    above, below = (each.bounding_box() for each in page.locator("mfrac mi").all())
    assert above["y"] + above["height"] <= below["y"]
    page.close()
