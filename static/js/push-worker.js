// Shows a push, and opens its link. It handles no request, so pages never pass through it.
const icon = new URLSearchParams(location.search).get("icon");

addEventListener("install", () => self.skipWaiting());

addEventListener("push", (event) => {
  const { title, body, link, tag } = event.data.json();
  event.waitUntil(self.registration.showNotification(title, { body, tag, icon, data: link }));
});

async function visit(link) {
  const address = new URL(link, location.origin).href;
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((page) => page.url === address)?.focus() ?? self.clients.openWindow(address);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data));
});
