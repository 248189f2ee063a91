"""One form for each step of the checklist."""

from typing import Any

from django import forms
from django.core.validators import DomainNameValidator, validate_ipv46_address
from django.utils.translation import gettext_lazy as _

from accounts import mail, mail_server, typed_text
from accounts.forms.fields import EmailField
from accounts.forms.newcomers import bare_code
from accounts.models import SiteSettings
from games.owner import mail_trouble
from games.pages.fields import LineField

MIN_SIGN_UP_CODE_LENGTH = 4

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


def check_sign_up_code(form: forms.BaseForm) -> None:
    data = form.cleaned_data
    too_short = len(bare_code(data.get("sign_up_code", ""))) < MIN_SIGN_UP_CODE_LENGTH
    if data.get("sign_ups") == SiteSettings.SignUps.CODE and too_short:
        form.add_error("sign_up_code", _("Choose a code of at least four letters or digits."))


class NameForm(forms.ModelForm[SiteSettings]):
    class Meta:
        model = SiteSettings
        fields = ["name", "contact"]
        field_classes = {"name": LineField}


class SignUpsForm(forms.ModelForm[SiteSettings]):
    class Meta:
        model = SiteSettings
        fields = ["sign_ups", "sign_up_code", "guests"]
        field_classes = {"sign_up_code": LineField}

    def clean(self) -> None:
        check_sign_up_code(self)


class MailForm(forms.ModelForm[SiteSettings]):
    """It logs in to the server before anything is saved, so a slip never stops mail that works."""

    mail_port = forms.IntegerField(
        label=_("Port"),
        help_text=_("Leave it empty for the usual one."),
        required=False,
        min_value=1,
        max_value=65535,
    )
    password = forms.CharField(
        label=_("Password"),
        required=False,
        max_length=200,
        # Otherwise a browser would fill in the owner's own password, and send that to the server.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    mail_sender = EmailField(
        label=_("Send from"), help_text=_("An address that your provider lets you use.")
    )
    field_order = ["mail_host", "mail_security", "mail_port", "mail_user", "password"]

    class Meta:
        model = SiteSettings
        fields = ["mail_host", "mail_security", "mail_port", "mail_user", "mail_sender"]
        field_classes = {"mail_host": LineField, "mail_user": LineField}
        widgets = dict.fromkeys(("mail_host", "mail_user"), forms.TextInput(_AS_TYPED))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["mail_host"].required = True
        if self.instance.mail_password:
            self.fields["password"].help_text = _("Leave it empty to keep the one that is stored.")

    def clean_mail_host(self) -> str:
        host = typed_text.plain(self.cleaned_data["mail_host"]).lower()
        try:
            validate_ipv46_address(host)
        except forms.ValidationError:
            # A container's name has no dot, which Django would insist on.
            message = _("Give only the server’s name, such as smtp.example.org.")
            DomainNameValidator(message=message)(f"{host}.test")
        return host

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        user, typed = data["mail_user"], data.pop("password")
        site = SiteSettings(**data, mail_password=self.instance.mail_password if user else "")
        if typed:
            mail_server.set_password(site, typed)
        if typed and not user:
            raise forms.ValidationError({"mail_user": _("A password needs a user name.")})
        if user and not site.mail_password:
            raise forms.ValidationError({"password": _("A user name needs a password.")})
        if user and site.mail_security == SiteSettings.MailSecurity.NONE:
            message = _("The password would travel unencrypted. Choose an encryption.")
            raise forms.ValidationError({"mail_security": message})
        try:
            with mail_server.Backend(site):
                data["mail_password"] = site.mail_password
        except (OSError, ValueError) as error:
            raise forms.ValidationError(mail_trouble.explain(error)) from None


class TestMessageForm(forms.Form):
    to = EmailField(label=_("Send it to"))

    def send(self) -> bool:
        try:
            mail.compose("test", self.cleaned_data["to"], None).send()
        except (OSError, ValueError) as error:
            self.add_error(None, mail_trouble.explain(error))
        return not self.errors
