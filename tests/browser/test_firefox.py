"""Playwright cannot drive Debian's Firefox, so the page tries itself out and prints what it finds."""

import json
import subprocess

import reportgen
from tests.helpers import program, synthetic

TRIAL = """<script>
const tell = (found) => dump(`\\nFOUND ${JSON.stringify(found)}\\n`);
addEventListener("error", (event) => tell(event.message));
addEventListener("unhandledrejection", (event) => tell(String(event.reason)));
let tries = 0;
const waiting = setInterval(() => {
  const filter = document.querySelector("[data-script] [data-filter]");
  if (!filter && tries++ < 400) return;
  clearInterval(waiting);
  filter.value = "77";
  filter.dispatchEvent(new Event("input"));
  document.querySelector("[data-by-script] a").click();
  tell({
    chosen: document.querySelector(".rg-chosen h3").innerText,
    paper: getComputedStyle(document.querySelector(".reportgen")).backgroundColor,
    chartIsDrawn: document.querySelector("figure svg").getBoundingClientRect().height > 200,
    fits: document.documentElement.scrollWidth <= innerWidth,
  });
}, 50);
</script>"""
SETTINGS = {"browser.dom.window.dump.enabled": True, "datareporting.policy.dataSubmissionEnabled": False}


def test_the_page_works_in_firefox(tmp_path):
    html = reportgen.evaluate(*synthetic(20_000, 1000), theme="dark").to_html()
    (page := tmp_path / "report.html").write_text(html.replace("<head>", "<head>" + TRIAL), encoding="utf-8")
    lines = [f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in SETTINGS.items()]
    (tmp_path / "user.js").write_text("\n".join(lines))
    firefox = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--offline",
        "--profile",
        tmp_path,
        page.as_uri(),
    ]
    with subprocess.Popen(["timeout", "120", *firefox], stdout=subprocess.PIPE, text=True) as process:
        found = next((line for line in process.stdout if line.startswith("FOUND ")), "FOUND null")
        process.terminate()
    assert json.loads(found.removeprefix("FOUND ")) == {
        "chosen": "With 77 as positive",
        "paper": "rgb(18, 22, 28)",
        "chartIsDrawn": True,
        "fits": True,
    }
