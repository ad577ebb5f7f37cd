import re
from collections import Counter
from pathlib import Path

import delvekit


def test_no_two_errors_share_a_name():
    sources = (path.read_text("utf-8") for path in Path(delvekit.__file__).parent.rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"class (\w+Error)\(", text))
    assert names["DelvekitError"] == 1
    assert [name for name, count in names.items() if count > 1] == []
