"""WebAuthn's two ceremonies. The compute process runs them."""

import contextlib
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import webauthn
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url, options_to_json_dict, structs

from .refusals import GuestRefusal

_SITE_NAME = "Photosynthesis"
_PATIENCE_MILLISECONDS = 5 * 60 * 1000
# Whoever finds a phone must also be able to unlock it.
_VERIFIED = structs.UserVerificationRequirement.REQUIRED


def saving_options(site: str, guest_id: str, name: str, known: list[str]) -> dict[str, Any]:
    options = webauthn.generate_registration_options(
        rp_id=site,
        rp_name=_SITE_NAME,
        user_id=guest_id.encode(),
        user_name=name,
        timeout=_PATIENCE_MILLISECONDS,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED, user_verification=_VERIFIED
        ),
        exclude_credentials=[
            structs.PublicKeyCredentialDescriptor(base64url_to_bytes(each)) for each in known
        ],
    )
    return options_to_json_dict(options)


def sign_in_options(site: str) -> dict[str, Any]:
    options = webauthn.generate_authentication_options(
        rp_id=site, timeout=_PATIENCE_MILLISECONDS, user_verification=_VERIFIED
    )
    return options_to_json_dict(options)


def verify_saved(origin: str, challenge: str, credential: dict[str, Any]) -> dict[str, Any]:
    with _refusing():
        saved = webauthn.verify_registration_response(
            credential=credential, **_expected(origin, challenge)
        )
    return {
        "credential_id": bytes_to_base64url(saved.credential_id),
        "public_key": bytes_to_base64url(saved.credential_public_key),
        "sign_count": saved.sign_count,
    }


def verify_sign_in(
    origin: str, challenge: str, credential: dict[str, Any], public_key: str, sign_count: int
) -> int:
    """The new sign count."""
    with _refusing():
        return webauthn.verify_authentication_response(
            credential=credential,
            credential_public_key=base64url_to_bytes(public_key),
            credential_current_sign_count=sign_count,
            **_expected(origin, challenge),
        ).new_sign_count


def _expected(origin: str, challenge: str) -> dict[str, Any]:
    return {
        "expected_challenge": base64url_to_bytes(challenge),
        "expected_origin": origin,
        "expected_rp_id": urlsplit(origin).hostname,
        "require_user_verification": True,
    }


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    # Malformed credentials also raise the errors of the parsers that the library uses.
    except Exception:
        raise GuestRefusal("wrong_passkey") from None
