// A game's line: its state, its saving, and the copy of unsaved typing that survives a reload.

import { parse, post } from "./desk-outbox.js";

const KEPT = ["away_score", "home_score", "version", "sides"];
const UNSAVED = '.game:is([data-state="typed"], [data-state="problem"])';
const draftKey = (row) => `${location.pathname}#${row.id}`;
const typed = (row) => boxes(row).map((box) => box.value.trim());

export const rows = () => [...document.querySelectorAll(".game")];
export const boxes = (row) => [...row.querySelectorAll(".box")];
export const unsaved = () => [...document.querySelectorAll(UNSAVED)];
export const isComplete = (row) => typed(row).every((text) => /^\d+$/.test(text));

export function noteTyping(row) {
  row.querySelector(".question").replaceChildren(); // it was about other numbers
  row.edits = (row.edits ?? 0) + 1;
  const untouched = row.settled && !row.inFlight && boxes(row).every((box) => box.value === box.defaultValue);
  if (untouched) return settle(row, row.settled);
  keepDraft(row);
  show(row, "typed", "Not saved yet");
}

export function save(row, button) {
  const fields = new FormData(row, button);
  const edits = row.edits;
  row.inFlight = (row.inFlight ?? 0) + 1;
  keepDraft(row);
  show(row, "saving", "Saving…");
  const prepare = () => {
    fields.set("version", row.elements.version.value);
    return new URLSearchParams(fields);
  };
  post(row.getAttribute("action"), prepare, (reply) => {
    row.inFlight -= 1;
    if (reply.error) return refuse(row, reply.error);
    update(row, parse(reply.row).firstElementChild, row.edits !== edits);
  });
}

// The boxes themselves stay, so that the cursor and a phone's keyboard do too.
export function update(row, fresh, typedSince) {
  const focused = row.contains(document.activeElement);
  const parts = fresh.querySelectorAll("[data-part]");
  const moved = row.elements.sides.value !== fresh.elements.sides.value;
  const scores = typed(fresh);
  row.querySelectorAll("[data-part]").forEach((part, index) => part.replaceWith(parts[index]));
  if (focused && !row.contains(document.activeElement)) boxes(row)[1].focus();
  boxes(row).forEach((box, index) => {
    const text = typedSince && !moved ? box.value : scores[index];
    box.defaultValue = scores[index];
    if (box.value !== text) box.value = text;
  });
  row.dataset.state = fresh.dataset.state;
  adopt(row);
  if (typedSince && !moved) noteTyping(row);
  else if (row.inFlight) show(row, "saving", "Saving…");
  else if (row.settled) settle(row, row.settled);
  else keepDraft(row);
  const [first, second] = row.querySelectorAll(".side span");
  const said = `${first.textContent} ${scores[0]} ${second.textContent} ${scores[1]}: ${standing(row).textContent}`;
  document.getElementById("spoken").textContent = said;
  count();
}

// Remember how the server described the line, unless it holds typing that the server refused.
export function adopt(row) {
  row.settled = row.dataset.state === "problem" ? null : [row.dataset.state, standing(row).textContent];
}

export function restoreDraft(row) {
  const draft = JSON.parse(storage((store) => store.getItem(draftKey(row))) ?? "null");
  if (!draft || !row.settled) return;
  const same = boxes(row).every((box) => box.value === draft[box.name]);
  if (same || draft.sides !== row.elements.sides.value) return settle(row, row.settled);
  for (const name of KEPT) row.elements[name].value = draft[name];
  show(row, "typed", "Not saved yet");
}

export function refuse(form, message) {
  const line = Object.assign(document.createElement("p"), { role: "alert", textContent: message });
  form.querySelector(".question").replaceChildren(line);
  if (form.matches(".game")) show(form, "problem", "Not saved");
}

export function count() {
  const total = rows().length;
  const left = unsaved().filter((row) => row.dataset.state === "problem" || !row.matches(".active")).length;
  const saved = document.querySelectorAll('.game[data-state="saved"]').length;
  document.getElementById("progress").textContent = `${saved} of ${total} in`;
  Object.assign(document.getElementById("attention"), { hidden: !left, textContent: `${left} not saved` });
  document.querySelector(".toolbar").hidden = !total;
}

const standing = (row) => row.querySelector(".standing b");

function show(row, state, words) {
  row.dataset.state = state;
  standing(row).textContent = words;
  count();
}

function settle(row, [state, words]) {
  storage((store) => store.removeItem(draftKey(row)));
  show(row, state, words);
}

function keepDraft(row) {
  const draft = Object.fromEntries(KEPT.map((name) => [name, row.elements[name].value]));
  storage((store) => store.setItem(draftKey(row), JSON.stringify(draft)));
}

// A browser may forbid storage, and the desk must still work.
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
