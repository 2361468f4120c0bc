"use strict";

for (const answer of document.querySelectorAll("details")) {
  const follow = () => answer.parentNode.classList.toggle("answered", answer.open);
  answer.addEventListener("toggle", follow);
  follow();
}

for (const text of document.querySelectorAll("pre[data-opening]")) {
  const lines = [...text.children].filter((line) => line.offsetHeight > 0);
  text.scrollTop = lines.find((line) => Number(line.dataset.line) >= text.dataset.opening)?.offsetTop ?? 0;
}

for (const data of document.querySelectorAll("script.hints")) {
  const { width, hints } = JSON.parse(data.textContent);
  const picture = data.parentNode.querySelector(".picture"), line = data.parentNode.querySelector(".hint");
  const invitation = line.textContent, spot = picture.appendChild(document.createElement("div"));
  spot.className = "spot";
  spot.hidden = true;
  const point = (event) => {
    const box = picture.getBoundingClientRect(), scale = box.width / width;
    const x = (event.clientX - box.left) / scale, y = (event.clientY - box.top) / scale;
    const hint = hints.find(([left, top, right, bottom]) => x >= left && x < right && y >= top && y < bottom);
    spot.hidden = !hint;
    line.textContent = hint ? hint[4] : invitation;
    if (!hint) return;
    const [left, top, right, bottom] = hint.slice(0, 4).map((length) => length * scale);
    Object.assign(spot.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
  };
  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point);
}

for (const data of document.querySelectorAll("script.film")) {
  const { lines, groups, frames } = JSON.parse(data.textContent);
  const [image, button, slider, label] = ["img", "button", "input", "output"].map((tag) => data.parentNode.querySelector(tag));
  const show = () => {
    const frame = frames[slider.value];
    const parts = frame.runs.flatMap(([first, end]) => groups.slice(first, end));
    const svg = parts.map((group) => group.map((line) => lines[line]).join("\n")).join("<g ");
    image.src = "data:image/svg+xml," + encodeURIComponent(svg);
    label.textContent = frame.words;
  };
  let timer = null;
  const atEnd = () => slider.value === slider.max;
  const playOn = () => {
    show();
    if (atEnd()) return toggle();
    timer = setTimeout(() => { slider.stepUp(); playOn(); }, frames[slider.value].holdMs);
  };
  const toggle = () => {
    [button.textContent, button.dataset.other] = [button.dataset.other, button.textContent];
    if (timer !== null) {
      clearTimeout(timer);
      timer = null;
      return;
    }
    if (atEnd()) slider.value = 0;
    playOn();
  };
  button.addEventListener("click", toggle);
  slider.addEventListener("input", () => { if (timer !== null) toggle(); show(); });
}
