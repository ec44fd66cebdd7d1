"use strict";
// Draws the frames that the report carries. It knows no poker rule, and writes only text nodes.

const SUITS = { c: "\u2663", d: "\u2666", h: "\u2665", s: "\u2660" };
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "on", End: "last" };
const PAGE_KEYS = { k: -1, j: 1 };
const links = [...document.querySelectorAll("nav a")];
const players = new Map();

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function cards(names) {
  return names.map((name) => element("span", `card suit-${name[1]}`, name[0] + SUITS[name[1]]));
}

/** Omaha's cards go in two rows, or neighbouring seats would overlap. */
function holding(names) {
  const node = element("span", names.length > 2 ? "many" : "", ...cards(names));
  if (names.length > 2) node.style.gridTemplateColumns = `repeat(${Math.ceil(names.length / 2)}, auto)`;
  return node;
}

/** Puts `node` on an ellipse. Seats go clockwise, and the last, the button's, is at the bottom. */
function place(node, index, count, across, down) {
  const angle = Math.PI / 2 + (2 * Math.PI * (index + 1)) / count;
  node.style.left = `${50 + across * Math.cos(angle)}%`;
  node.style.top = `${50 + down * Math.sin(angle)}%`;
  return node;
}

function seatNodes(seats, frame) {
  return seats.flatMap((seat, index) => {
    const now = frame.seats[index];
    const box = element(
      "div",
      "seat",
      element("div", "who", element("b", "", seat.name), ` seat ${seat.seat}`),
      element("div", "holding", element("span", "stack", now.stack), holding(seat.cards)),
    );
    box.dataset.state = now.state;
    if (now.remark) box.append(element("div", "made", now.remark));
    if (now.state) box.append(element("div", "state", now.state));
    box.dataset.bet = now.bet;
    const bet = now.bet ? [place(element("div", "bet", now.bet), index, seats.length, 30, 26)] : [];
    return [place(box, index, seats.length, 50, 52), ...bet];
  });
}

function layerRows(seats, frame) {
  const rows = frame.layers.map((layer) => {
    const cells = layer.cells.map((cell) => {
      if (!cell.paid) return element("td", "");
      const remark = cell.won ? `wins ${cell.won}` : cell.dead ? "folded" : "";
      return element("td", cell.dead ? "paid dead" : "paid", cell.paid, element("small", "", remark));
    });
    return element("tr", layer.kind, element("th", "", `${layer.title} `, element("b", "", layer.amount)), ...cells);
  });
  const names = seats.map((seat) => element("th", "", seat.name));
  for (const name of names) name.style.width = `${85 / seats.length}%`;
  return [...rows.reverse(), element("tr", "names", element("th", ""), ...names)];
}

/** Brings one finding's table to life, and returns the function that moves it. */
function startPlayer(root) {
  const { seats, frames } = JSON.parse(root.querySelector("script").textContent);
  const part = (selector) => root.querySelector(selector);
  const last = frames.length - 1;
  let current = last;

  const steps = frames.map((frame, index) => {
    const parts = [["index", frame.entry ?? ""], ["text", frame.text], ["total", `pot ${frame.pot}`]];
    const step = element("button", frame.fault ? "fault" : "");
    step.append(...parts.map(([name, text]) => element("span", name, text)));
    if (frame.fault) step.querySelector(".text").append(element("span", "mark", "disputed"));
    step.addEventListener("click", () => show(index));
    part(".steps").append(element("li", "", step));
    return step;
  });

  function show(index) {
    current = Math.max(0, Math.min(last, index));
    const frame = frames[current];
    part(".felt").replaceChildren(part(".middle"), ...seatNodes(seats, frame));
    part(".board").replaceChildren(...cards(frame.board));
    part(".pot").replaceChildren(`${frame.street} \u00b7 pot `, element("b", "", frame.pot));
    part(".layers").replaceChildren(...layerRows(seats, frame));
    part("output").textContent = `Step ${current + 1} of ${frames.length}`;
    const followFocus = steps.includes(document.activeElement);
    steps.forEach((step, at) => {
      step.setAttribute("aria-current", at === current ? "step" : "false");
      step.tabIndex = at === current ? 0 : -1;
    });
    if (followFocus) steps[current].focus({ preventScroll: true });
    part(".steps").scrollTop = steps[current].offsetTop - part(".steps").clientHeight / 2;
  }

  const move = (name) => show({ first: 0, back: current - 1, on: current + 1, last }[name]);
  for (const button of root.querySelectorAll("[data-move]")) {
    button.addEventListener("click", () => move(button.dataset.move));
  }
  root.classList.toggle("crowded", seats.length > 6);
  root.classList.toggle("omaha", seats.some((seat) => seat.cards.length > 2));
  root.hidden = false;
  show(frames.findIndex((frame) => frame.fault));
  return move;
}

function currentLink() {
  const firstFinding = document.querySelector("nav h3 + a");
  return links.find((link) => link.hash === location.hash) ?? (location.hash ? null : firstFinding) ?? links[0];
}

function pageOf(link) {
  return document.getElementById(link.hash.slice(1));
}

function showPage() {
  const current = currentLink();
  for (const link of links) {
    link.setAttribute("aria-current", link === current ? "page" : "false");
    pageOf(link).hidden = link !== current;
  }
  current.closest("details")?.setAttribute("open", "");
  document.querySelector(".gone").hidden = !location.hash || location.hash === current.hash;
  const root = pageOf(current).querySelector(".player");
  if (root && !players.has(current)) players.set(current, startPlayer(root));
  // On a narrow screen the list stands above the page.
  const isBelow = pageOf(current).offsetLeft <= document.querySelector("nav").offsetLeft;
  window.scrollTo(0, isBelow && location.hash ? pageOf(current).offsetTop : 0);
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const move = players.get(currentLink());
  if (move && event.key in KEYS) {
    event.preventDefault();
    move(KEYS[event.key]);
  } else if (event.key in PAGE_KEYS) {
    const link = links[links.indexOf(currentLink()) + PAGE_KEYS[event.key]];
    link?.click();
    link?.scrollIntoView({ block: "nearest" });
  }
});

for (const button of document.querySelectorAll(".copy")) {
  button.addEventListener("click", async () => {
    const command = button.previousElementSibling;
    // Selected too, for where the clipboard is out of reach, as on a plain HTTP artifact server.
    getSelection().selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}

for (const control of document.querySelectorAll(".copy, .keys")) control.hidden = false;
window.addEventListener("hashchange", showPage);
showPage();
