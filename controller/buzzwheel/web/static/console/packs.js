// Picks the questions of a new show, or uploads the host's own and shows how they were read.

import { fill, html, redraw, say, words } from "../common/dom.js";
import { request } from "./api.js";
import { field, section } from "./dialog.js";
import { watch } from "./show.js";

const UPLOAD_MS = 120_000;

const counted = (count) => `${count.toLocaleString("en")} question${count === 1 ? "" : "s"}`;

function preview({ name, questions, warnings, preview: first }) {
  return [
    html("p", {}, `Read ${counted(questions)} from ${name}. They begin:`),
    html(
      "ol.preview",
      {},
      first.map(({ question, answer }) =>
        html("li", {}, words("span", question), words("strong", answer)),
      ),
    ),
    warnings.length > 0 &&
      html(
        "ul.pack-warnings",
        {},
        warnings.map((warning) => html("li.alert", {}, warning)),
      ),
  ];
}

export function createPacks(dialog) {
  const select = html("select", { onchange: () => choose(select.value) });
  const file = html("input", { type: "file", onchange: () => dialog.attempt(upload) });
  const reading = html("p", { role: "status", hidden: true });
  const report = html("div.report");
  let packs = [];
  let chosen;

  function draw() {
    redraw(select, [packs, chosen], () =>
      packs.map(({ name, questions }) =>
        html(
          "option",
          { value: name, selected: name === chosen },
          `${name} (${counted(questions)})`,
        ),
      ),
    );
  }

  function choose(name, ...description) {
    chosen = name;
    fill(report, ...description);
    draw();
  }

  async function upload() {
    const [body] = file.files;
    if (!body) return;
    say(reading, `Reading ${body.name}. The show can be started when that is done.`);
    try {
      const path = `/api/mc/packs?name=${encodeURIComponent(body.name)}`;
      const pack = await request(path, { method: "POST", body, patienceMs: UPLOAD_MS });
      choose(pack.name, preview(pack));
    } finally {
      say(reading, "");
      file.value = ""; // So that the same file can be picked again once it is mended.
    }
  }

  watch((state) => {
    packs = state.packs;
    draw();
  }, dialog.closed);

  return {
    element: section(
      "Questions",
      html("div.fields", {}, field("Pack", select), field("Upload your own", file)),
      reading,
      report,
    ),
    read: () => select.value || null,
  };
}
