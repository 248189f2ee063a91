import pytest

from frenetic.doctor import sending
from tests.notifications.push_service import Device, push_service
from tests.tables import user


@pytest.mark.usefixtures("db", "clock")
def test_doctor_tries_the_services_that_devices_use(settings, monkeypatch):
    def verdicts():
        return [finding.verdict for finding in sending.of_push()]

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert verdicts() == ["note"]
    with push_service() as service:
        settings.PUSH_SERVICES = [service.origin]
        phone = Device(service).subscribe(user("Ada"))
        assert (verdicts(), phone) == (["ok"], [])
    assert verdicts() == ["FAULT"]
