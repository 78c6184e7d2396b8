function setUpCopy(root) {
  const button = root.querySelector("[data-copy]"), text = button?.parentElement.querySelector("pre");
  button?.addEventListener("click", () => {
    {# Selected first, so that it can be copied by hand where the clipboard is out of reach. #}
    getSelection().selectAllChildren(text);
    navigator.clipboard?.writeText(text.textContent).then(() => { button.textContent = button.dataset.done; }, () => {});
  });
}

function setUpThresholds(root) {
  const picker = root.querySelector(".rg-picker");
  if (!picker) return;
  const slider = picker.querySelector("[type=range]"), outOfReach = picker.querySelector("[data-out-of-reach]");
  const needs = picker.querySelectorAll("[data-need]"), [recall, precision] = needs;
  const steps = [...root.querySelectorAll("[data-reaches]")];

  function show() {
    const step = steps[slider.value];
    for (const slot of picker.querySelectorAll("[data-cell]")) {
      slot.textContent = step.cells[slot.dataset.cell]?.textContent ?? step.dataset.cleared;
    }
    slider.setAttribute("aria-valuetext", step.cells[0].textContent);
  }

  function meetsTheNeeds(step) {
    const [itsRecall, itsPrecision] = step.dataset.reaches.split(" ").map(Number);
    return itsRecall >= Number(recall.value) && itsPrecision >= Number(precision.value);
  }

  for (const need of needs) {
    need.addEventListener("input", () => {
      {# The highest threshold that has the recall raises the fewest alarms; the lowest that has the precision misses least. #}
      const found = recall.value ? steps.findLastIndex(meetsTheNeeds) : steps.findIndex(meetsTheNeeds);
      outOfReach.hidden = found >= 0;
      if (found >= 0 && (recall.value || precision.value)) slider.value = found;
      show();
    });
  }
  slider.addEventListener("input", () => {
    recall.value = precision.value = "";
    outOfReach.hidden = true;
    show();
  });
  addEventListener("pageshow", show);
  show();
}
