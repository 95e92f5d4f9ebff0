"""What the compute process does for this feature."""

import segno


def qr_code(text: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix]
