import asyncio

from games.live import admission


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def test_a_crowd_comes_in_a_few_at_a_time_and_polls_wait_meanwhile():
    inside, sent, database = [], [], asyncio.Event()

    async def send(message):
        sent.append(message.get("status", message["type"]))

    async def socket(scope, receive, send):
        inside.append(scope)
        await database.wait()
        if scope == 0:
            raise RuntimeError
        await send({"type": "websocket.accept"})
        await asyncio.Event().wait()  # open sockets do not hold the door

    async def page(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})

    async def status(path):
        sent.clear()
        await admission.shedding_polls(page)({"path": path}, None, send)
        return sent[0]

    crowd = range(admission.CROWD + 10)
    tasks = [asyncio.create_task(admission.queueing(socket)(n, None, send)) for n in crowd]
    await settle()
    assert len(inside) == admission.AT_ONCE
    assert [await status("/games/a/poll/"), await status("/games/a/")] == [503, 200]
    for user_id in range(admission.REAL_PEOPLE):
        assert not admission.keeping_people_out()
        admission.note(user_id)
        admission.note(user_id)
    assert admission.keeping_people_out()
    database.set()
    for _ in crowd:
        await settle()
    assert inside == list(crowd)
    assert await status("/games/a/poll/") == 200
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
