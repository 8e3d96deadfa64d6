// The policy's text box: colours, line numbers and the report. Text is only ever set as text.

import { element } from "./page.js";

/** @import { RigError } from "rig" */

/** Milliseconds without a key before the text is tried. */
const QUIET = 200;

const TOKEN =
  /(--.*|"[^"]*"?|'[^']*'?|\b\d[\d.]*|\b(?:and|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while)\b)/;

/** @param {string} token */
function kindOf(token) {
  if (token.startsWith("--")) return "comment";
  if (/^["']/.test(token)) return "string";
  return /^\d/.test(token) ? "number" : "keyword";
}

/** @param {string} line */
function coloured(line) {
  const row = document.createElement("div");
  for (const [index, textContent] of line.split(TOKEN).entries()) {
    const className = index % 2 === 1 ? kindOf(textContent) : "";
    row.append(Object.assign(document.createElement("span"), { className, textContent }));
  }
  return row;
}

/**
 * @param {string} original
 * @param {(text: string) => void} apply
 */
export function openEditor(original, apply) {
  const box = element("policy", HTMLTextAreaElement);
  const [lines, report, verdict] = ["lines", "report", "verdict"].map((id) => element(id, HTMLElement));
  let waiting = 0;

  const colour = () => lines.replaceChildren(...box.value.split("\n").map(coloured));
  const changed = () => {
    colour();
    clearTimeout(waiting);
    waiting = window.setTimeout(() => apply(box.value), QUIET);
  };
  box.value = original;
  colour();
  box.addEventListener("input", changed);
  // The browser scrolls the box to its caret before the copy beneath has grown.
  box.addEventListener("scroll", () => box.scrollTo(0, 0));
  element("reset", HTMLButtonElement).addEventListener("click", () => {
    box.value = original;
    changed();
  });

  return {
    /**
     * @param {string} status
     * @param {RigError | undefined} error
     * @param {string[]} warnings
     */
    show(status, error, warnings = []) {
      const text = error?.message ?? warnings.join("\n");
      // Writing the same text again would drop a selection in it.
      if (report.textContent !== text) report.textContent = text;
      verdict.textContent = status;
      for (const it of [report, verdict]) it.classList.toggle("broken", error !== undefined);
      for (const [index, row] of [...lines.children].entries()) {
        row.classList.toggle("faulty", index + 1 === error?.line);
      }
    },
  };
}
