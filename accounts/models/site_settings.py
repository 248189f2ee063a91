from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

USUAL_NAME = "Frenetic Village"
MAX_ANNOUNCEMENT_LENGTH = 200
MAX_POLICY_LENGTH = 12_000  # All six policies must fit in one request, even in Korean.

POLICIES = ("privacy_en", "privacy_es", "privacy_ko", "terms_en", "terms_es", "terms_ko")
ANNOUNCEMENTS = ("announcement_en", "announcement_es", "announcement_ko")


def _announcement(language: str) -> "models.CharField[str, str]":
    return models.CharField(language, max_length=MAX_ANNOUNCEMENT_LENGTH, blank=True)


def _policy(language: str) -> "models.TextField[str, str]":
    """Blank means the text that comes with the site, which an upgrade can then correct."""
    return models.TextField(language, max_length=MAX_POLICY_LENGTH, blank=True)


class SiteSettings(models.Model):
    """What the site's owner has chosen in the admin. There is one row, or none until they do."""

    class SignUps(models.TextChoices):
        OPEN = "open", _("Open to anyone")
        CODE = "code", _("With the sign-up code")
        CLOSED = "closed", _("Closed")

    class MailSecurity(models.TextChoices):
        STARTTLS = "starttls", _("STARTTLS (port 587)")
        TLS = "tls", _("SSL/TLS (port 465)")
        NONE = "none", _("None (port 25)")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(_("name"), max_length=30, default=USUAL_NAME)
    contact = models.EmailField(
        _("contact address"), blank=True, help_text=_("Anyone can read it, at the foot of a page.")
    )

    # The id of the club that is the front page. Accounts know nothing else of clubs.
    front_club = models.CharField(max_length=16, blank=True, default="", db_default="")

    sign_ups = models.CharField(_("sign-ups"), max_length=8, choices=SignUps, default=SignUps.OPEN)
    sign_up_code = models.CharField(_("sign-up code"), max_length=40, blank=True)
    guests = models.BooleanField(
        _("Allow guests"),
        default=True,
        help_text=_(
            "With no account or sign-up code, they can play bots, follow invitations "
            "and host private tables."
        ),
    )
    staff_two_factor = models.BooleanField(_("Require two-factor log-in of staff"), default=False)

    announcement_en = _announcement("English")
    announcement_es = _announcement("Español")
    announcement_ko = _announcement("한국어")
    # It goes up with each change.
    announcement_number = models.PositiveIntegerField(default=0, editable=False)

    privacy_en = _policy("English")
    privacy_es = _policy("Español")
    privacy_ko = _policy("한국어")
    terms_en = _policy("English")
    terms_es = _policy("Español")
    terms_ko = _policy("한국어")

    mail_host = models.CharField(
        _("Mail server"), max_length=240, blank=True, help_text=_("Such as smtp.example.org")
    )
    mail_security = models.CharField(
        _("Encryption"), max_length=8, choices=MailSecurity, default=MailSecurity.STARTTLS
    )
    mail_port = models.PositiveIntegerField(null=True, blank=True)
    mail_user = models.CharField(_("User name"), max_length=254, blank=True)
    mail_password = models.TextField(blank=True, editable=False)  # `mail_server` encrypts it.
    mail_sender = models.EmailField(blank=True)
    # It stands in for SITE_URL, since mail cannot trust the host that a request names.
    address = models.URLField(blank=True, editable=False)
    steps_answered = models.JSONField(default=dict, editable=False)  # of the admin's checklist

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        default_permissions = ["change"]
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.defer(*POLICIES).first() or cls()

    @property
    def announcement(self) -> str:
        """The text in the active language, or else in any language that the owner wrote."""
        names = (f"announcement_{get_language()}", *ANNOUNCEMENTS)
        return next(filter(None, (getattr(self, name, "") for name in names)), "")

    @property
    def takes_sign_ups(self) -> bool:
        return self.sign_ups != self.SignUps.CLOSED
