"""How the site presents itself."""

from django.core.validators import RegexValidator
from django.db import models


class Branding(models.Model):
    """At most one row. The logo is kept in the database, so that backups and every web machine have it."""

    ONLY_ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID, editable=False)
    name = models.CharField("site name", max_length=60, default="Fieldhouse")
    accent = models.CharField(
        "accent colour",
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Give a colour such as #14569e.")],
        help_text="For links and highlights. It is darkened or lightened as far as is needed to stay readable.",
    )
    logo = models.BinaryField(default=bytes, blank=True)  # WebP, or empty

    class Meta:
        verbose_name = verbose_name_plural = "site name, logo and colour"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_branding")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Branding":
        return cls.objects.first() or cls()
