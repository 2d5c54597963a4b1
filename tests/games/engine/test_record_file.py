import json
from io import BytesIO

import pytest

from games.engine import Malformed, record_file
from games.engine.record_file import MAX_CHARACTERS, read_records


def read(data):
    return list(read_records(BytesIO(data)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_saved_on_windows_read_the_same(encoding):
    text = '{"seats":\r\n["Zoë"]}\r\n\t{"n": 1.5}\r\n'
    assert read(text.encode(encoding)) == [{"seats": ["Zoë"]}, {"n": 1.5}]


def test_files_with_byte_order_marks_may_be_joined():
    assert read("{}\n".encode("utf-8-sig") * 2) == [{}, {}]


def test_the_limit_is_on_a_record_and_not_on_the_file(monkeypatch):
    monkeypatch.setattr(record_file, "MAX_CHARACTERS", 40)
    records = [{"name": "é" * (n % 29)} for n in range(100)]
    text = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    assert read(text.encode()) == records
    with pytest.raises(Malformed, match="Line 101 is not JSON"):
        read(f"{text}\n{{oops".encode())


@pytest.mark.parametrize("times", [1, 3])
def test_a_record_over_the_limit_is_refused(times):
    with pytest.raises(Malformed, match="at most 4,000,000 characters"):
        read(b'{"note": "' + b"x" * MAX_CHARACTERS * times + b'"}')


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{\n"a": 1,\n}', "Line . is not JSON"),
        (b'{"a": "cut', "Line 1 is not JSON. Unterminated string."),
        (b'{"a": NaN}', "NaN is not a number"),
        (b'{"a": -1e999}', "1e999 is not a number"),
        (b'{"a": ' + b"9" * 5000 + b"}", "at most 100 digits"),
        (b'{"a": 1, "a": 2}', '"a" appears twice'),
        (b"[" * 101 + b"]" * 101, "at most 100 levels"),
        (b"[" * 100_000, "at most 100 levels"),
        ('{"a": "Zoë"}'.encode("cp1252"), "Save it as UTF-8"),
        ("{}".encode("utf-16")[:-1], "Save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_plain_json_gets_a_sentence(data, message):
    with pytest.raises(Malformed, match=message):
        read(data)
