from datetime import timedelta

from games.live.layer import LocalLayer


async def test_a_socket_that_has_been_open_for_days_still_gets_its_news(time_machine):
    time_machine.move_to(1000)
    layer = LocalLayer()
    channel = await layer.new_channel()
    await layer.group_add("table", channel)
    time_machine.shift(timedelta(days=3))
    await layer.group_send("table", {"type": "news"})
    assert layer.queues[channel].qsize() == 1
    assert await layer.receive(channel) == {"type": "news"}


async def test_a_socket_that_falls_behind_holds_up_nobody_and_one_that_leaves_costs_nothing():
    layer = LocalLayer(capacity=2)
    for channel in "slow", "quick":
        await layer.group_add("table", channel)
    for number in range(5):
        await layer.group_send("table", {"number": number})
        assert await layer.receive("quick") == {"number": number}
    assert layer.queues["slow"].qsize() == 2
    for channel in "slow", "quick":
        await layer.group_discard("table", channel)
    assert (layer.groups, dict(layer.queues)) == ({}, {})
