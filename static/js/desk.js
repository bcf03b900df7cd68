// The score desk's keys and focus. Its forms also work without any of this.

import { parse, post, waiting } from "./desk-outbox.js";
import { adopt, boxes, count, isComplete, noteTyping, refuse, restoreDraft, rows, save, unsaved, update } from "./desk-rows.js";

const games = document.getElementById("games");
const find = document.getElementById("find");
const addForm = () => document.getElementById("add-game");
const firstTeam = () => addForm().querySelector("[list]");
const shown = () => rows().filter((row) => !row.hidden);
const isOpen = (row) => row.dataset.state === "open";
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function focus(input) {
  input?.focus();
  input?.select?.();
}

// After a search the next score is likely to need one too.
function moveOn(row) {
  if (find.value) return focus(find);
  const later = shown().slice(shown().indexOf(row) + 1);
  const next = later.find(isOpen) ?? later[0];
  if (next) focus(boxes(next)[0]);
}

function filter() {
  const words = plain(find.value).split(/\s+/);
  for (const row of rows()) {
    const names = plain([...row.querySelectorAll(".side span")].map((name) => name.textContent).join(" "));
    row.hidden = row.dataset.state !== "problem" && !words.every((word) => names.includes(word));
  }
  document.getElementById("no-games").hidden = shown().length > 0;
}

function attend() {
  const row = unsaved()[0];
  if (!row) return;
  row.hidden = false;
  focus(row.querySelector(".question button") ?? boxes(row)[0]);
}

function add(form, button) {
  if (form.inert) return;
  const body = new URLSearchParams(new FormData(form, button));
  form.inert = true;
  post(form.getAttribute("action"), () => body, (reply) => {
    form.inert = false;
    if (reply.error) return refuse(form, reply.error);
    const stayed = !games.contains(document.activeElement) && document.activeElement !== find;
    form.replaceWith(parse(reply.form));
    if (reply.row) place(parse(reply.row).firstElementChild);
    if (stayed) focus(addForm().querySelector(".question button") ?? firstTeam());
  });
}

function place(fresh) {
  if (!document.getElementById(fresh.id)) games.append(fresh.cloneNode(true));
  update(document.getElementById(fresh.id), fresh, false);
  find.value = "";
  filter();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches(".game, .add-game")) return;
  event.preventDefault();
  if (form === addForm()) return add(form, button);
  const [first, second] = boxes(form);
  if (!button?.name && document.activeElement === first && /^\d+$/.test(first.value) && !second.value) return focus(second);
  if (button?.name || unsaved().includes(form)) save(form, button);
  if (button?.name !== "action") moveOn(form);
});

games.addEventListener("input", (event) => noteTyping(event.target.form));

// Going on to another game saves a finished score, as a phone's number pad has no Enter key.
document.addEventListener("focusin", (event) => {
  const row = event.target.closest(".game");
  const left = games.querySelector(".active");
  // Not for buttons: closing a line moves the page, which would pull them from under the mouse.
  if (row === left || !event.target.matches("input")) return;
  left?.classList.remove("active");
  row?.classList.add("active");
  if (left?.dataset.state === "typed" && isComplete(left)) save(left);
  count();
});

games.addEventListener("keydown", (event) => {
  if (!event.target.matches(".box") || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = (by) => shown()[shown().indexOf(event.target.form) + by]?.elements[event.target.name];
  const goTo = { ArrowDown: () => step(1), ArrowUp: () => step(-1), "/": () => find, "+": () => firstTeam() }[event.key];
  if (!goTo) return;
  event.preventDefault();
  focus(goTo());
});

find.addEventListener("input", filter);
find.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  const row = shown().find(isOpen) ?? shown().find((each) => each.dataset.state !== "problem");
  focus(row ? boxes(row)[0] : firstTeam());
});

document.addEventListener("keydown", (event) => event.key === "Escape" && attend());
document.getElementById("attention").addEventListener("click", attend);
addEventListener("beforeunload", (event) => (waiting() || unsaved().length) && event.preventDefault());

games.classList.add("scripted");
find.hidden = false;
for (const row of rows()) {
  adopt(row);
  restoreDraft(row);
}
const linked = rows().find((row) => `#${row.id}` === location.hash);
const first = linked ?? (matchMedia("(pointer: fine)").matches && rows().find(isOpen));
if (first) focus(boxes(first)[0]);
