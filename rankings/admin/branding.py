"""The one admin page for the site's name, logo and accent colour."""

import io
from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from PIL import Image, ImageOps

from rankings.models.branding import Branding
from rankings.publishing.marks import touch
from rankings.web.accent import DEFAULT_ACCENT
from rankings.web.branding import logo_url

LOGO_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # Not SVG, which can carry scripts.
MAX_MEGABYTES = 2
MAX_MEGAPIXELS = 16  # A small file can unpack to gigabytes.
STORED_SIZE = (320, 128)  # Four times the room that the page header gives it: sharp on any phone, and light.


def shrink_logo(upload: UploadedFile) -> bytes:
    """The picture alone, drawn afresh: nothing else in the uploaded file is ever served."""
    if (upload.size or 0) > MAX_MEGABYTES * 2**20:
        raise forms.ValidationError(f"The logo must be {MAX_MEGABYTES} MB or smaller.")
    too_large = forms.ValidationError(f"The logo must be {MAX_MEGAPIXELS} megapixels or smaller.")
    try:
        with Image.open(upload, formats=LOGO_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            logo = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):  # Pillow raises each of these for a damaged file.
        raise forms.ValidationError("The logo must be an undamaged PNG, JPEG, WebP or GIF picture.") from None
    logo.thumbnail(STORED_SIZE)
    output = io.BytesIO()
    logo.save(output, "WEBP", quality=90)
    return output.getvalue()


class BrandingForm(forms.ModelForm):
    new_logo = forms.FileField(
        required=False,
        help_text=f"PNG, JPEG, WebP or GIF, up to {MAX_MEGABYTES} MB and {MAX_MEGAPIXELS} megapixels.",
        widget=forms.FileInput({"accept": ",".join(f"image/{name.lower()}" for name in LOGO_FORMATS)}),
    )
    remove_logo = forms.BooleanField(required=False)

    class Meta:
        model = Branding
        fields = ("name", "accent")
        widgets = {"accent": forms.ColorInput}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["accent"] = self.instance.accent or DEFAULT_ACCENT

    def clean_new_logo(self) -> bytes:
        upload = self.cleaned_data["new_logo"]
        return shrink_logo(upload) if upload else b""

    def save(self, commit: bool = True) -> Branding:
        if self.cleaned_data["new_logo"] or self.cleaned_data["remove_logo"]:
            self.instance.logo = self.cleaned_data["new_logo"]
        return super().save(commit)


@admin.register(Branding)
class BrandingAdmin(admin.ModelAdmin):
    form = BrandingForm
    fields = ("name", "accent", "current_logo", "new_logo", "remove_logo")
    readonly_fields = ("current_logo",)

    def current_logo(self, branding: Branding) -> str:
        return format_html('<img src="{}" alt="The logo" height="64">', logo_url(branding)) if branding.logo else "None"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is no list to choose from, so go straight to the form."""
        if not self.has_view_or_change_permission(request):
            return super().changelist_view(request, extra_context)
        return redirect("admin:rankings_branding_change", Branding.ONLY_ID)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Branding:
        return Branding.current()

    def save_model(self, request: HttpRequest, obj: Branding, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        touch()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Branding | None = None) -> bool:
        return False
