"""The library takes from the system no function whose result varies between C libraries."""

import re
import subprocess
import sys

import pytest

from tactus._library import _find

VARYING = re.compile(
    r"(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|fm(in|ax)\w*)[fl]?"
)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads ELF")
def test_no_maths_function_that_varies_is_imported():
    listing = subprocess.check_output(["nm", "--dynamic", "--undefined-only", _find()], text=True)
    names = [line.split()[-1].split("@")[0] for line in listing.splitlines()]
    assert "memcpy" in names
    assert [name for name in names if VARYING.fullmatch(name)] == []
