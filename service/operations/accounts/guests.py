"""Keys that anyone may ask for, where the host allows it. Unused, they go with all their data."""

from service import limits
from service.errors import Forbidden, TooFast
from service.formats.times import SECOND
from service.json_values import Json
from service.operations.accounts.access import guest_expiry, new_key
from service.operations.service import Service, new_id
from service.storage import keys
from service.storage.database import Connection

STEPS_AT_A_TIME = 20


def admit(service: Service, address: str) -> Json:
    """Get a guest's key

    Only where the host allows it. The key has small quotas and no webhooks. Once neither it nor
    any of its tokens has been used for `expires_after_days`, it is deleted with all that it stored.
    """
    if not service.settings.guests:
        raise Forbidden(
            "This service takes no guests. Its host makes keys with `gravline keys create NAME`.",
            code="guests_off",
        )
    id, now, until = new_id("key"), service.now(), guest_expiry(service.now())
    name = f"guest-{id[-6:]}"  # short enough to tell the host
    service.read(_require_room, service, address)  # so that refusals take no lock
    with service.database.write() as connection:
        keys.lock_admissions(connection)
        _require_room(connection, service, address)
        secret = new_key(connection, id, name, now, guest_address=address, guest_until=until)
    return {"key": secret, "id": id, "name": name, "expires_after_days": limits.GUEST_DAYS}


def _require_room(connection: Connection, service: Service, address: str) -> None:
    for whose, most, matching in (
        ("from your address", service.settings.guests_per_address, {"guest_address": address}),
        ("in all", service.settings.guests_in_all, {}),
    ):
        count, first_expiry = keys.census(connection, **matching)
        if first_expiry and count >= most:
            raise TooFast(
                f"This service has as many guests as it takes {whose}. Ask its host for a key.",
                code="too_many_guests",
                retry_after_s=max(1, (first_expiry - service.now()) // SECOND),
            )


def due(service: Service) -> list[str]:
    return list(service.read(keys.expired_guests, service.now()))


def delete(service: Service, id: str) -> None:
    with service.database.step() as connection:
        if not keys.begin_deleting(connection, id, service.now()):
            return
    for _ in range(STEPS_AT_A_TIME):
        with service.database.step() as connection:
            if not keys.delete_step(connection, id, service.now()):
                return
    service.queues.nudge("guests", id)
