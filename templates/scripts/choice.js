{# The chosen class, which the pickers, its panel, the curves and the explanations all follow. #}
function setUpChoice(root, classes) {
  const MOST_LISTED_AT_ONCE = 2000, SVG = "http://www.w3.org/2000/svg";
  const pickers = [...root.querySelectorAll("[data-switch]")];
  const choice = { position: null, show, onPick: () => {} };
  const option = (position) => new Option(classes.text("label", position), position);

  function filled(template, position) {
    const copy = template.content.cloneNode(true);
    for (const either of copy.querySelectorAll("[data-if]")) {
      either.children[classes.text(either.dataset.if, position) === either.dataset.is ? 1 : 0].remove();
    }
    for (const slot of copy.querySelectorAll("[data-slot]")) {
      const key = slot.dataset.slot, kind = classes.text(`${key}:kind`, position);
      slot.textContent = classes.text(key, position);
      if (kind) slot.className = kind;
      if (key === "label") slot.title = classes.text("full_name", position);
    }
    for (const body of copy.querySelectorAll("[data-partners]")) {
      const { starts, labels, amounts, shares } = classes.partners[body.dataset.partners];
      for (let place = starts[position]; place < starts[position + 1]; place++) {
        const name = element("th", { scope: "row" }, classes.nameOf(labels[place]));
        body.append(element("tr", {}, name, element("td", {}, amounts[place]), element("td", {}, shares[place])));
      }
    }
    return copy;
  }

  function draw(figure, position) {
    const svg = figure.querySelector("svg"), [left, top, width, height] = svg.dataset.plot.split(" ");
    for (const old of svg.querySelectorAll("polyline")) old.remove();
    for (const key of [figure.dataset.curve, `old_${figure.dataset.curve}`]) {
      if (position === null || !classes.text(key, position)) break;
      const line = svg.appendChild(document.createElementNS(SVG, "polyline"));
      line.setAttribute("points", classes.text(key, position));
      line.setAttribute("transform", `translate(${left} ${top}) scale(${width / {{ curve_steps }}} ${height / {{ curve_steps }}})`);
    }
  }

  {# Until a class is chosen, the page shows its first one, but singles out no curve. #}
  function show(chosen) {
    const position = chosen ?? classes.first;
    const positionFor = (part) => (part.closest("[data-once-chosen]") ? chosen : position);
    choice.position = chosen;
    for (const part of root.querySelectorAll("[data-follows]")) {
      part.replaceChildren(positionFor(part) === null ? "" : filled(part.nextElementSibling, position));
    }
    for (const figure of root.querySelectorAll("[data-curve]")) draw(figure, positionFor(figure));
    for (const picker of pickers) {
      if (picker.length < classes.labels.length) picker.replaceChildren(option(position));
      picker.value = positionFor(picker) ?? "";
    }
    root.querySelector("[data-link-to-class]")?.setAttribute("href", classes.addressOf(classes.labels[position]));
    root.querySelector(".rg-chosen")?.toggleAttribute("data-unwritten", !root.querySelector(`[data-position="${position}"]`));
  }

  function listEveryClass(picker) {
    if (picker.length === classes.labels.length) return;
    const value = picker.value, options = document.createDocumentFragment();
    for (const position of classes.labels.keys()) options.append(option(position));
    picker.replaceChildren(options);
    picker.value = value;
  }

  for (const picker of pickers) {
    if (classes.labels.length <= MOST_LISTED_AT_ONCE) listEveryClass(picker);
    for (const kind of ["pointerdown", "focus"]) picker.addEventListener(kind, () => listEveryClass(picker));
    picker.addEventListener("change", () => {
      {# What changes above the picker must not move it from under the hand. #}
      const before = picker.getBoundingClientRect().top;
      show(Number(picker.value));
      scrollBy(0, picker.getBoundingClientRect().top - before);
      choice.onPick();
    });
  }
  for (const name of root.querySelectorAll("bdi[data-class]:not(a *, summary *, [data-without-script] *)")) {
    const place = document.createTextNode("");
    name.replaceWith(place);
    place.replaceWith(classes.linked(name, Number(name.dataset.class)));
  }
  show(null);
  return choice;
}
