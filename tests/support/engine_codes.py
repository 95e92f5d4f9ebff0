import re
from pathlib import Path

import photosynthesis as ps


def engine_codes():
    """The code of every error that the engine raises, as its source spells them."""
    source = "".join(path.read_text() for path in Path(ps.__file__).parent.rglob("*.py"))
    errors = "MalformedAction|IllegalAction|InvalidState|InvalidRecord|UnknownLevel"
    return set(re.findall(rf'(?:{errors})\(\s*"(\w+)"', source))
