// Sends saves one at a time, in order. One that gets no answer is sent again unchanged, which the server allows.

// Posts without a session count against the limit on sign-in attempts, so those are sparing.
const RETRY_MS = { offline: 4000, "signed-out": 20000 };
const TIMEOUT_MS = 20000;
const jobs = [];
let sending = false;
let timer;
let token;

export const waiting = () => jobs.length;

// `prepare` runs when the job's turn comes, so that it sees the version that the save before it produced.
export function post(url, prepare, finish) {
  jobs.push({ url, prepare, finish });
  flush();
}

async function flush() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  let trouble = "";
  while (jobs.length && !trouble) {
    const job = jobs[0];
    job.body ??= job.prepare();
    const reply = await send(job).catch(() => ({ trouble: "offline" }));
    trouble = reply.trouble ?? "";
    for (const id of ["offline", "signed-out"]) document.getElementById(id).hidden = id !== trouble;
    if (!trouble) jobs.shift().finish(reply);
  }
  sending = false;
  if (trouble) timer = setTimeout(flush, RETRY_MS[trouble]);
}

async function send(job, renewed = false) {
  if (token) job.body.set("csrfmiddlewaretoken", token);
  const response = await request(job.url, { method: "POST", body: job.body, headers: { Accept: "application/json" } });
  if (response.type === "opaqueredirect") return { trouble: "signed-out" };
  if (response.status === 403 && !renewed) {
    // Signing in again changes the token that forms must carry.
    const page = await request(job.url);
    if (page.type === "opaqueredirect") return { trouble: "signed-out" };
    token = parse(await page.text()).querySelector("[name=csrfmiddlewaretoken]")?.value;
    return send(job, true);
  }
  if (response.status > 500 || response.status === 429) return { trouble: "offline" };
  if (response.headers.get("Content-Type") === "application/json") return response.json();
  if (response.status === 403) return { error: "Your account may no longer enter this league’s scores." };
  return { error: `The site could not save this (error ${response.status}). Try again.` };
}

const request = (url, options) => fetch(url, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS), ...options });

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

addEventListener("online", flush);
addEventListener("focus", flush);
