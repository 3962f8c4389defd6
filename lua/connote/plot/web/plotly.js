// What the figures drawn with Plotly share: its look, its escaping, and columns as colours,
// symbols, sizes and hover text.
"use strict";
{
  const style = getComputedStyle(document.documentElement);
  const [ink, muted, rule, family] = ["ink", "muted", "rule", "sans"].map((name) =>
    style.getPropertyValue(`--${name}`).trim(),
  );
  const SYMBOLS = [
    "circle",
    "diamond",
    "square",
    "cross",
    "x",
    "circle-open",
    "diamond-open",
    "square-open",
  ];
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

  // Plotly reads tags and entities in every label.
  const text = (value) => connote.format(value).replace(/[&<>]/g, (sign) => ENTITIES[sign]);

  // A level of a column, as a legend or a panel names it.
  function levelName(column, value) {
    if (value === null) return "(none)";
    return typeof value === "string" ? text(value) : `${text(column)} = ${text(String(value))}`;
  }

  // An axis's title. "{column}" in it stands for what that column's menu shows.
  function axisTitle(view, axis) {
    const title = view.options[`${axis}_title`] ?? view.options[axis];
    return title.replace(/\{([^{}]+)\}/g, (whole, name) => view.chosen.get(name) ?? whole);
  }

  // The rows that have a place on the given axes. The caption counts the others.
  function placed(view, axes) {
    const { options } = view;
    const fits = (row, axis) =>
      row[options[axis]] !== null && !(options[`${axis}_log`] && row[options[axis]] <= 0);
    const rows = view.rows.filter((row) => axes.every((axis) => fits(row, axis)));
    const left = view.rows.length - rows.length;
    view.note(
      "placed",
      left && `Left out: ${connote.count(left, "row")} with no place on the axes.`,
    );
    return rows;
  }

  function hover({ options }, row) {
    const named = [
      "x",
      "y",
      "z",
      "value",
      "color",
      "group",
      "symbol",
      "size",
      "x_low",
      "x_high",
      "y_low",
      "y_high",
    ];
    const columns = new Set([...named.map((name) => options[name]), ...(options.hover ?? [])]);
    const lines = [...columns]
      .filter((column) => column !== undefined && column !== options.label)
      .map((column) => `${text(column)}: ${text(row[column])}`);
    return (options.label ? [`<b>${text(row[options.label])}</b>`, ...lines] : lines).join("<br>");
  }

  // A scale for numbers; it diverges from 0 when they have both signs.
  function colorAxis(values, title, range) {
    const [low, high] = range ?? connote.extent(values);
    const diverges = low < 0 && high > 0;
    const reach = Math.max(-low, high);
    const [cmin, cmax] = diverges && !range ? [-reach, reach] : [low, high];
    const colorscale = diverges
      ? [
          [0, "#2166ac"],
          [-cmin / (cmax - cmin), "#f4f4f4"],
          [1, "#b2182b"],
        ]
      : [
          [0, "#d3e3f3"],
          [1, "#08458a"],
        ];
    const colorbar = {
      title: { text: text(title), side: "right" },
      thickness: 12,
      outlinewidth: 0,
    };
    return { cmin, cmax, colorscale, colorbar };
  }

  // The rows by colour, as { rows, color, trace }. Colours come from all the figure's rows, so
  // that they stay when a menu changes. `listed` holds the levels that the legend already has.
  function series(view, rows, listed = new Set()) {
    const { color: column, colors = [] } = view.options;
    if (!column || view.shaded)
      return [{ rows, color: connote.palette[0], trace: { showlegend: false } }];
    const given = new Map(colors);
    const groups = connote.groups(rows, (row) => row[column]);
    return connote.levels(view.all, column).flatMap((level, index) => {
      if (!groups.has(level)) return [];
      const color = given.get(level) ?? connote.palette[index % connote.palette.length];
      const trace = {
        name: levelName(column, level),
        legendgroup: `level${index}`,
        legendrank: index + 1,
        showlegend: !listed.has(level),
      };
      listed.add(level);
      return [{ rows: groups.get(level), color, trace }];
    });
  }

  // Whether points take their colour from a scale: they do for numbers, other than a few whole ones.
  function shade(view) {
    const { color } = view.options;
    const levels =
      color && connote.isNumeric(view.all, color) ? connote.levels(view.all, color) : [];
    view.shaded = levels.length > connote.palette.length || levels.some((level) => level % 1);
    return view.shaded ? { coloraxis: colorAxis(levels, color) } : {};
  }

  function symbols({ all, options }) {
    const levels = options.symbol ? connote.levels(all, options.symbol) : [];
    const ofTruth = new Map([
      [true, "circle"],
      [false, "circle-open"],
    ]);
    return new Map(
      levels.map((level, i) => [level, ofTruth.get(level) ?? SYMBOLS[i % SYMBOLS.length]]),
    );
  }

  function marker(view, rows, color, size) {
    const { options } = view;
    const result = { color, size, opacity: 0.9, line: { width: 0 } };
    if (view.shaded)
      Object.assign(result, {
        color: rows.map((row) => row[options.color]),
        coloraxis: "coloraxis",
      });
    if (options.symbol) {
      const symbolOf = symbols(view);
      result.symbol = rows.map((row) => symbolOf.get(row[options.symbol]));
      result.line = { width: 1.5, color };
    }
    if (options.size) {
      const largest = connote.extent(view.all.map((row) => row[options.size]))[1];
      const share = (row) => (largest > 0 ? Math.max(row[options.size], 0) / largest : 0);
      result.size = rows.map((row) => size * Math.max(0.4, 3 * Math.sqrt(share(row))));
    }
    return result;
  }

  // Traces that only explain the symbols in the legend.
  const symbolKeys = (view, empty) =>
    [...symbols(view)].map(([level, symbol]) => ({
      ...empty,
      mode: "markers",
      name: levelName(view.options.symbol, level),
      marker: { symbol, color: muted, size: 8 },
      showlegend: true,
    }));

  const legend = {
    orientation: "h",
    x: 0,
    y: 1,
    yanchor: "bottom",
    tracegroupgap: 0,
    itemsizing: "constant",
  };

  const layout = (view) => ({
    width: view.width,
    font: { family, size: 12, color: ink },
    paper_bgcolor: "white",
    plot_bgcolor: "white",
    hovermode: "closest",
    hoverlabel: { bgcolor: "white", font: { family, color: ink }, align: "left" },
    legend: { ...legend },
    showlegend: view.options.legend !== false,
  });

  const config = {
    displayModeBar: false,
    displaylogo: false,
    showSendToCloud: false,
    showTips: false,
  };

  // A kind that `library` draws, from the { traces, layout } that `figure(view)` returns.
  const kind = (library, format, figure) => ({
    format,
    async draw(view) {
      const { traces, layout: own } = figure(view);
      view.plot ??= view.element.appendChild(connote.element("div"));
      connote.plotly.labels.reserve(traces);
      await library.react(view.plot, traces, { ...layout(view), ...own }, config);
      await connote.plotly.labels.keep(library, view);
    },
    image(view) {
      const { width, height } = view.plot.layout;
      return library.toImage(view.plot, { format, width, height, scale: format === "png" ? 3 : 1 });
    },
  });

  connote.plotly = {
    ink,
    muted,
    rule,
    family,
    legend,
    text,
    levelName,
    axisTitle,
    placed,
    hover,
    colorAxis,
    series,
    shade,
    marker,
    symbolKeys,
    kind,
  };
}
