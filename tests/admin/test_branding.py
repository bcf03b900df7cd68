import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rankings.models.branding import Branding

FORM = "/admin/rankings/branding/1/change/"


def picture(size=(1000, 500), kind="PNG", mode="RGB"):
    output = io.BytesIO()
    Image.new(mode, size).save(output, kind)
    return output.getvalue()


def save(client, logo=None, **fields):
    data = {"name": "Prairie Prep", "accent": "#8b0000", **fields}
    return client.post(FORM, data | ({"new_logo": SimpleUploadedFile("logo.png", logo)} if logo else {}))


def test_a_new_site_has_a_name_and_no_logo(db, client):
    assert "· Fieldhouse</title>" in client.get("/").text
    assert client.get("/logo.webp").status_code == 404


def test_the_admin_opens_straight_on_the_form(admin_client):
    page = admin_client.get("/admin/rankings/branding/", follow=True)
    assert page.redirect_chain == [(FORM, 302)]
    assert 'value="#14569e"' in page.text


def test_the_name_colour_and_a_shrunken_logo_reach_the_public_pages(admin_client, client):
    save(admin_client, picture(), name="Prairie <Prep>")
    page = client.get("/").text
    assert "· Prairie &lt;Prep&gt;</title>" in page
    assert "--accent:#8b0000" in client.get(re.search(r'href="(/theme.css[^"]*)', page)[1]).text
    logo = client.get(re.search(r'src="(/logo[^"]*)', page)[1])
    assert Image.open(io.BytesIO(logo.content)).size == (256, 128)


def test_the_logo_stays_until_it_is_removed(admin_client):
    save(admin_client, picture())
    save(admin_client, name="Renamed")
    assert Branding.current().logo
    save(admin_client, remove_logo="on")
    assert not Branding.current().logo


@pytest.mark.parametrize(
    ("logo", "message"),
    [
        pytest.param(b'<svg xmlns="http://www.w3.org/2000/svg"/>', "PNG, JPEG, WebP or GIF picture", id="svg"),
        pytest.param(picture()[:200], "undamaged", id="cut short"),
        pytest.param(picture() + bytes(2**21), "2 MB or smaller", id="heavy"),
        pytest.param(picture((5000, 5000), mode="1"), "16 megapixels or smaller", id="vast"),
    ],
)
def test_a_bad_logo_is_refused_with_its_cause(admin_client, logo, message):
    assert message in save(admin_client, logo).text
    assert not Branding.objects.exists()


def test_an_accent_must_be_a_colour(admin_client):
    assert "Give a colour such as" in save(admin_client, accent="red}a{").text
