from typing import ClassVar

from ...platform import Refusal


class GuestRefusal(Refusal):
    catalogue: ClassVar = {
        "bad_token": (401, "This token belongs to no guest."),
        "passphrase_required": (403, "Opening a table on this server takes its passphrase."),
        "wrong_passphrase": (403, "That is not the passphrase."),
        "unknown_link": (404, "This link has expired or has been used. Make a new one."),
        "own_screen": (409, "This link is for a device of {name}'s own. Open it there."),
        "unknown_key": (404, "This recovery key is not known. Check it; a newer key replaces it."),
        "unknown_device": (404, "That device is already signed out."),
        "too_much_to_merge": (
            409,
            "This guest has over {limit} tables. Merge the other way round.",
        ),
        "passkeys_unavailable": (409, "Passkeys need a site with HTTPS and a lasting name."),
        "passkey_expired": (409, "That took too long. Try the passkey again."),
        "wrong_passkey": (403, "This passkey could not be verified."),
        "unknown_passkey": (404, "This passkey is not known here. It may have been removed."),
        "too_many_passkeys": (409, "You can have {limit} passkeys. Remove one first."),
    }
