from types import SimpleNamespace

from accounts.limits import allow


def test_each_key_has_its_own_allowance():
    assert [allow("ann", 2, 60) for _ in range(3)] == [True, True, False]
    assert allow("any text at all\n" * 100, 2, 60)


def test_the_allowance_returns_when_the_window_ends(monkeypatch):
    clock = SimpleNamespace(time=lambda: now)
    monkeypatch.setattr("django.core.cache.backends.base.time", clock)
    monkeypatch.setattr("django.core.cache.backends.locmem.time", clock)
    now = 1000
    assert allow("ann", 1, 60)
    now = 1059
    assert not allow("ann", 1, 60)
    now = 1061
    assert allow("ann", 1, 60)
