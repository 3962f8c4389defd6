// The explorer: the 3D figure with a menu for each axis, words that the reader adds, and gauges.
"use strict";
{
  const { element } = connote;
  const { solid: library, scatter3d, hover, ink, labels } = connote.plotly;
  const AXES = ["x", "y", "z"];

  const dimensionOn = (view, axis) =>
    view.model.dimensions.find(({ name }) => name === view.options[axis]);
  const addedRows = (view) => view.added.map((word) => view.model.find(word)).filter(Boolean);

  // Gives each axis the dimension that was asked for or, if the model lacks it, one that is free.
  function settleAxes(view) {
    const names = view.model.dimensions.map(({ name }) => name);
    const free = names.filter((name) => !Object.values(view.wanted).includes(name));
    for (const axis of AXES) {
      const name = names.includes(view.wanted[axis])
        ? view.wanted[axis]
        : (free.shift() ?? names[0]);
      const select = view.menus[axis];
      view.options[axis] = name;
      select.selectedIndex = view.names.indexOf(name);
      view.names.forEach((each, i) => (select.options[i].disabled = !names.includes(each)));
    }
  }

  function figure(view) {
    settleAxes(view);
    const added = addedRows(view);
    view.rows = view.model.landmarks;
    view.note("empty");
    const lacking = view.added.filter((word) => !view.model.find(word));
    view.note("lacking", lacking.length && `Not shown in this model: ${lacking.join(", ")}.`);
    for (const axis of AXES) {
      view.options[`${axis}_poles`] = dimensionOn(view, axis).poles;
    }
    const made = scatter3d(view, added);
    const [x, y, z] = AXES.map((axis) => added.map((row) => row[view.options[axis]]));
    const plain = { options: { ...view.options, color: undefined } };
    // First, so that its labels get the first choice of room.
    made.traces.unshift({
      type: "scatter3d",
      uid: "added",
      x,
      y,
      z,
      mode: "markers+text",
      marker: { symbol: "diamond", size: 7, color: ink, line: { width: 0 } },
      pointLabels: added.map((row) => row.word),
      insistent: true,
      textfont: { size: labels.SIZE + 3, color: ink },
      hovertext: added.map((row) => hover(plain, row)),
      hoverinfo: "text",
      showlegend: false,
    });
    return made;
  }

  function gauge({ name, scale }, projection, label) {
    const value = Math.max(-100, Math.min(100, (100 * projection) / scale));
    const [needle, fill] = ["needle", "fill"].map((className) => element("span", { className }));
    needle.style.left = `${50 + value / 2}%`;
    Object.assign(fill.style, {
      left: `${50 + Math.min(0, value) / 2}%`,
      width: `${Math.abs(value) / 2}%`,
    });
    const meter = {
      className: "gauge",
      role: "meter",
      ariaLabel: `${label} on ${name}`,
      ariaValueMin: -100,
      ariaValueMax: 100,
      ariaValueNow: value.toFixed(2),
      title: `projection ${projection.toFixed(3)}`,
    };
    const reading = String(Math.round(value) || 0).replace("-", "−");
    const track = element("span", { className: "track" }, fill, needle);
    return element("div", meter, track, element("span", { className: "reading" }, reading));
  }

  function gaugeRow(view, row, color, ...beside) {
    const gauges = AXES.map((axis) =>
      gauge(dimensionOn(view, axis), row[view.options[axis]], row.word),
    );
    const name = element("div", { className: "word" }, element("span", {}, row.word), ...beside);
    const line = element("div", { className: "gauge-row" }, name, ...gauges);
    line.style.setProperty("--color", color);
    return line;
  }

  // The gauges of the category that is showing alone: its mean, and then each of its words.
  function categoryRows(view) {
    const showing = view.plot.data.filter((t) => t.legendgroup && t.visible !== "legendonly");
    if (showing.length !== 1) return [];
    const { color: column } = view.options;
    const level = connote.levels(view.all, column)[showing[0].legendrank - 1];
    const rows = view.model.landmarks.filter((row) => row[column] === level);
    const mean = Object.assign(Object.create(null), { word: `${level ?? "(none)"}, mean` });
    for (const { name } of view.model.dimensions)
      mean[name] = rows.reduce((sum, row) => sum + row[name], 0) / rows.length;
    const lines = [mean, ...rows].map((row) => gaugeRow(view, row, showing[0].marker.color));
    lines[0].classList.add("mean");
    return lines;
  }

  function drawGauges(view) {
    const lines = view.added.flatMap((word) => {
      const onclick = () => {
        view.added = view.added.filter((other) => other !== word);
        view.draw();
      };
      const remove = element("button", { onclick, ariaLabel: `Remove ${word}` }, "×");
      const row = view.model.find(word);
      return row ? [gaugeRow(view, row, ink, remove)] : [];
    });
    lines.push(...categoryRows(view));
    const heads = AXES.map((axis) => {
      const { name, poles } = dimensionOn(view, axis);
      const ends = poles.map((pole) => element("span", {}, pole));
      return element("div", { className: "head" }, element("b", {}, name), ...ends);
    });
    const head = element("div", { className: "gauge-row" }, element("div"), ...heads);
    view.gauges.replaceChildren(...(lines.length ? [head, ...lines] : []));
  }

  function notFound(view, typed) {
    const { name, words, size } = view.model;
    const among =
      size > words.length
        ? `among the ${words.length.toLocaleString("en")} commonest words of`
        : "in";
    const offers = view.model
      .suggest(typed)
      .map((word) => element("button", { onclick: () => add(view, [word]) }, word));
    const text = `“${typed}” is not ${among} ${name}.${offers.length ? " Did you mean" : ""}`;
    return element("div", {}, text, ...offers);
  }

  function add(view, words) {
    view.answer.replaceChildren();
    for (const typed of words) {
      const row = view.model.find(typed);
      if (!row) view.answer.append(notFound(view, typed));
      else if (!addedRows(view).some(({ word }) => word === row.word)) view.added.push(typed);
    }
    view.draw();
  }

  // Several words can be typed at once, unless the model knows the whole as one.
  function wordsIn(view, typed) {
    const apart = (text, mark) => (view.model.find(text) ? [text] : text.split(mark));
    return apart(typed.trim(), /\s*[,;]\s*/)
      .flatMap((part) => apart(part, /\s+/))
      .filter(Boolean);
  }

  function addForm(view) {
    const input = element("input", {
      placeholder: "Add a word",
      ariaLabel: "Add a word",
      autocapitalize: "none",
      spellcheck: false,
    });
    const onsubmit = (event) => {
      event.preventDefault();
      add(view, wordsIn(view, input.value));
      input.value = "";
    };
    view.answer = element("div", { className: "answer", role: "status" });
    view.gauges = element("div", { className: "gauges" });
    const form = element(
      "form",
      { className: "adder", onsubmit },
      input,
      element("button", {}, "Add"),
    );
    view.element.after(form, view.answer, view.gauges);
  }

  function start(view) {
    const models = view.data.models.map(
      (packed) =>
        new connote.Vocabulary(
          packed,
          view.all.filter((row) => row.model === packed.name),
        ),
    );
    const names = [...new Set(models.flatMap((model) => model.dimensions.map(({ name }) => name)))];
    Object.assign(view, { model: models[0], names, wanted: view.data.axes, added: [], menus: {} });
    view.options.label = "word";
    for (const axis of AXES) {
      view.menus[axis] = connote.menu(view, axis, names, (name) => {
        // A dimension that another axis shows changes places with this one's.
        const other = AXES.find((each) => view.options[each] === name);
        if (other) view.wanted[other] = view.options[axis];
        view.wanted[axis] = name;
        view.draw();
      });
    }
    const titles = models.map(({ name }) => name);
    connote.menu(view, "model", titles, (title) => {
      view.model = models[titles.indexOf(title)];
      view.answer.replaceChildren();
      view.draw();
    });
    addForm(view);
  }

  const plotted = connote.plotly.kind(library, "png", figure);
  connote.kind("explorer", {
    ...plotted,
    start,
    async draw(view) {
      const first = !view.plot;
      await plotted.draw(view);
      if (first) view.plot.on("plotly_restyle", () => drawGauges(view));
      drawGauges(view);
    },
  });
}
