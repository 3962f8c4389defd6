// Starts each figure of a page: unpacks its data, gives it menus and downloads, and has its kind
// draw it. docs/figures.md describes `connote.kind` and the view.
"use strict";

const connote = { kinds: new Map(), views: new Map() };
window.connote = connote;

connote.kind = (name, kind) => connote.kinds.set(name, kind);

// An element. Children that are strings stay text.
connote.element = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) element.append(child);
  return element;
};

// Rows by the value that `key` gives, in order of first appearance.
connote.groups = (rows, key) => {
  const groups = new Map();
  for (const row of rows) {
    const value = key(row);
    if (!groups.has(value)) groups.set(value, []);
    groups.get(value).push(row);
  }
  return groups;
};

connote.isNumeric = (rows, column) =>
  rows.every((row) => row[column] === null || typeof row[column] === "number");

// A column's distinct values: numbers in order of size, others as they first appear.
connote.levels = (rows, column) => {
  const levels = [...new Set(rows.map((row) => row[column]))];
  return connote.isNumeric(rows, column) ? levels.sort((a, b) => a - b) : levels;
};

// The least and the greatest of the finite numbers.
connote.extent = (values) =>
  values
    .filter(Number.isFinite)
    .reduce(([low, high], v) => [Math.min(low, v), Math.max(high, v)], [Infinity, -Infinity]);

// A value as a person reads it. A number too small for `digits` places does not show as 0.
connote.format = (value, digits) => {
  if (typeof value !== "number") return String(value ?? "");
  if (digits === undefined) return String(Number.isInteger(value) ? value : +value.toPrecision(4));
  const text = value.toFixed(digits);
  return +text === 0 && value !== 0 ? value.toExponential(0) : text;
};

connote.count = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Okabe and Ito's colours, which people with colour blindness tell apart, and then some more.
connote.palette =
  "#0072b2 #d55e00 #009e73 #cc79a7 #e69f00 #56b4e9 #5d3a9b #333333 #8c564b #999933 #882255 #999999".split(
    " ",
  );

// Adds a labelled menu to the view's controls, and calls `choose` with each value that is picked.
connote.menu = (view, label, values, choose) => {
  const entries = values.map((value) => connote.element("option", {}, String(value ?? "(none)")));
  const select = connote.element("select", { name: label }, ...entries);
  select.onchange = () => choose(values[select.selectedIndex]);
  select.disabled = values.length < 2;
  view.controls.append(connote.element("label", {}, label, select));
  return select;
};

{
  const { element } = connote;

  function unpack({ length, columns }) {
    const rows = Array.from({ length }, () => Object.create(null));
    for (const { name, values } of columns) values.forEach((value, i) => (rows[i][name] = value));
    return rows;
  }

  class View {
    constructor(figure) {
      const spec = JSON.parse(figure.querySelector("script").textContent);
      this.figure = figure;
      this.element = figure.querySelector(".view");
      this.controls = figure.querySelector(".controls");
      this.kind = connote.kinds.get(spec.kind);
      if (!this.kind) throw new Error(`no script calls connote.kind("${spec.kind}", ...)`);
      this.options = { ...spec.options };
      for (const [name, frame] of Object.entries(spec.frames)) this.options[name] = unpack(frame);
      this.data = spec.data;
      this.columns = spec.rows.columns.map((column) => column.name);
      this.all = unpack(spec.rows);
      this.chosen = new Map();
      this.notes = new Map();
      this.drawn = Promise.resolve();
    }

    // Those of the rows that agree with the menus, in the columns that they have.
    pick(rows, chosen = this.chosen) {
      const tests = [...chosen];
      return rows.filter((row) =>
        tests.every(([name, value]) => !(name in row) || row[name] === value),
      );
    }

    // Sets, or with no text clears, one of the remarks after the caption.
    note(key, text) {
      this.notes.set(key, text || "");
      this.figure.querySelector(".notes").textContent = [...this.notes.values()].join(" ").trim();
    }

    // Runs `step` after any drawing that is under way.
    after(step) {
      this.drawn = this.drawn.then(step).catch((error) => {
        this.note("error", `This could not be drawn: ${error.message}`);
        console.error(error);
      });
      return this.drawn;
    }

    draw() {
      return this.after(() => {
        this.width = this.element.clientWidth;
        this.rows = this.pick(this.all);
        this.note("empty", this.rows.length === 0 && "There are no rows to show.");
        return this.kind.draw(this);
      });
    }
  }

  function addMenus(view) {
    for (const column of view.options.menu ?? []) {
      const values = connote.levels(view.all, column);
      view.chosen.set(column, values[0]);
      connote.menu(view, column, values, (value) => {
        view.chosen.set(column, value);
        view.draw();
      });
    }
  }

  function addDownloads(view) {
    const downloads = view.figure.querySelector(".downloads");
    const { format, image } = view.kind;
    if (image) {
      const download = `${view.figure.id}.${format}`;
      const onclick = async () => element("a", { href: await image(view), download }).click();
      downloads.append(element("button", { onclick }, format.toUpperCase()));
    }
    const stem = location.pathname
      .split("/")
      .pop()
      .replace(/\.html?$/i, "");
    downloads.append(element("a", { href: `./${stem}-${view.figure.id}.csv` }, "CSV"));
  }

  addEventListener("DOMContentLoaded", async () => {
    for (const figure of document.querySelectorAll("main > figure")) {
      const view = new View(figure);
      connote.views.set(figure.id, view);
      addMenus(view);
      addDownloads(view);
      view.kind.start?.(view);
      await view.draw();
      new ResizeObserver(() => view.element.clientWidth !== view.width && view.draw()).observe(
        figure,
      );
    }
    document.body.dataset.ready = "true";
  });
}
