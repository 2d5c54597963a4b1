"""What a browser with an empty cache downloads to show a table.

python -m benchmarks.first_visit
"""

import os
import shutil

from playwright.sync_api import sync_playwright

from benchmarks.load.site import running_site


def main() -> None:
    with running_site(workers=1) as site, sync_playwright() as playwright:
        [(game_id, [session, *_])] = site.lay_tables(1)
        url = site.workers[0].url
        chromium = shutil.which(os.environ.get("THIRTYONE_CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=chromium).new_context()
        browser.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page, requests, frames = browser.new_page(), [], []
        browser.on("requestfinished", lambda request: requests.append(request))
        with page.expect_websocket() as opened:
            page.on("websocket", lambda s: s.on("framereceived", lambda f: frames.append(f)))
            page.goto(f"{url}/games/{game_id}/", wait_until="networkidle")
        if not frames:
            opened.value.wait_for_event("framereceived")
        sizes = {"the socket's first frame": len(frames[0].encode())}
        for request in requests:
            size = request.sizes()
            name = request.url.removeprefix(url)
            sizes[name] = size["responseHeadersSize"] + size["responseBodySize"]
    for name, size in sorted(sizes.items(), key=lambda item: -item[1]):
        print(f"{size / 1024:6.1f}  {name}")
    print(f"{sum(sizes.values()) / 1024:6.1f}  KB in all, with headers")


if __name__ == "__main__":
    main()
