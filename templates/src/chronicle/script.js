// @ts-check
"use strict";

/** @typedef {{title: string, width: number, height: number, layers: number[]}} Plate */
/** @typedef {{title: string, plates: (Plate | null)[]}} Chapter */

/** @param {string} id @returns {HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector @returns {HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));

/** @type {{chapters: Chapter[], layers: string[]}} */
const data = JSON.parse(byId("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("chapter"));
const view = /** @type {HTMLSelectElement} */ (byId("view"));
const last = data.chapters.length - 1;
/** @type {number | undefined} */
let player;

/** Shows a chapter from the chosen point of view. @param {number} wanted */
function show(wanted) {
  const number = Math.max(0, Math.min(last, wanted));
  const chapter = data.chapters[number];
  slider.value = String(number);
  byId("title").textContent = chapter.title;
  byId("back").toggleAttribute("disabled", number === 0);
  byId("forward").toggleAttribute("disabled", number === last);
  for (const each of all("[data-chapter]")) each.hidden = each.dataset.chapter !== slider.value;
  for (const each of all("[data-view]")) each.hidden = each.dataset.view !== view.value;
  for (const each of all("[data-cursor]")) {
    each.classList.toggle("now", each.dataset.cursor === slider.value);
  }
  draw(chapter.plates[Number(view.value)]);
  if (number === last) stop();
}

/** The layers are markup whose text was escaped when the page was written.
 * @param {Plate | null} plate */
function draw(plate) {
  const map = byId("map").querySelector("svg");
  if (!map || !plate) return;
  map.setAttribute("viewBox", `0 0 ${plate.width} ${plate.height}`);
  map.setAttribute("aria-label", plate.title);
  map.innerHTML = plate.layers.map((layer) => data.layers[layer]).join("");
}

/** @param {number} chapters */
function step(chapters) {
  show(Number(slider.value) + chapters);
}

function stop() {
  clearInterval(player);
  player = undefined;
  byId("play").textContent = "Play";
}

function playOrStop() {
  if (player !== undefined) return stop();
  if (Number(slider.value) === last) show(0);
  byId("play").textContent = "Stop";
  player = setInterval(() => step(1), 1500);
}

/** Enlarges the map about the point that was touched, or shrinks it again.
 * @param {MouseEvent} touch */
function zoom(touch) {
  const map = byId("map");
  const box = map.getBoundingClientRect();
  map.classList.toggle("zoomed");
  map.scrollTo(
    ((touch.clientX - box.left) / box.width) * map.scrollWidth - map.clientWidth / 2,
    ((touch.clientY - box.top) / box.height) * map.scrollHeight - map.clientHeight / 2,
  );
}

if (last >= 0) {
  document.body.classList.add("stepping");
  for (const each of all("nav, #title")) each.hidden = false;
  slider.max = String(last);
  slider.addEventListener("input", () => step(0));
  view.addEventListener("change", () => step(0));
  byId("back").addEventListener("click", () => step(-1));
  byId("forward").addEventListener("click", () => step(1));
  byId("play").addEventListener("click", playOrStop);
  byId("map").addEventListener("click", zoom);
  document.addEventListener("keydown", (key) => {
    if (key.target === slider || key.target === view || key.altKey || key.metaKey) return;
    if (key.key === "ArrowLeft") step(-1);
    if (key.key === "ArrowRight") step(1);
  });
  show(0);
}
