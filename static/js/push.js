// Turns push on for this browser. push-worker.js shows what then arrives.
const panel = document.getElementById("push");
const button = document.getElementById("push-on");
const { key, address, worker, icon } = panel.dataset;

const BLOCKED = "This browser blocks the site’s notifications. Allow them in its settings, then reload this page.";
const FAILED = "Push could not be turned on. Reload this page and try again.";

function say(sentence) {
  document.getElementById("push-said").textContent = sentence;
}

function obstacle() {
  if (!isSecureContext) return "Push needs the site to have an https address.";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return "This browser has no push. On an iPhone or iPad, add the site to your Home Screen and open it from there.";
  }
  return Notification.permission === "denied" ? BLOCKED : "";
}

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(`${worker}?${new URLSearchParams({ icon })}`);
  while (!registration.active) {
    const coming = registration.installing ?? registration.waiting;
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

// Returns what stood in the way, if anything did.
async function turnOn() {
  const answer = await Notification.requestPermission();
  if (answer !== "granted") return answer === "denied" ? BLOCKED : "Push stays off until you allow notifications.";
  const { pushManager } = await activeWorker();
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be dead, or for another key
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  const body = new FormData(button.form);
  for (const [name, value] of Object.entries({ endpoint, ...keys })) body.set(name, value);
  const response = await fetch(address, { method: "POST", body, headers: { "HX-Request": "true" } });
  if (response.status === 204) return "";
  await subscription.unsubscribe();
  return response.status === 400 ? response.text() : FAILED;
}

async function subscribed() {
  const registration = await navigator.serviceWorker.getRegistration(worker);
  return Boolean(await registration?.pushManager.getSubscription());
}

button.addEventListener("click", async () => {
  button.disabled = true;
  const fault = await turnOn().catch(() => FAILED);
  button.disabled = false;
  if (fault) say(fault);
  else location.assign(location.pathname);
});

say(obstacle());
if (!obstacle()) {
  const on = "on" in panel.dataset;
  button.hidden = on && (await subscribed());
  if (on && !button.hidden) say("This browser has dropped its subscription. Turn push on again.");
}
