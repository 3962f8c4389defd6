-- A page with every kind of figure and option, and words that must stay text.
local cn = require "connote"

local WORDS = { "</script>", "<b>bold</b>", 'a"b,c', "caf\xe9", "constructor", "&amp; %{x}" }

local words, effects, cells, long = {}, {}, {}, {}
for i, word in ipairs(WORDS) do
  for m, model in ipairs { "first", "<i>second</i>" } do
    local x, y = i * m, 2 * i * m + 1 + (i % 2 == 0 and 1 or -1) * (m - 1)
    table.insert(words, {
      word = word,
      group = WORDS[i % 3 + 1],
      model = model,
      x = x,
      y = y,
      z = i % 4 - 2,
      share = i / 8,
    })
  end
  for j, other in ipairs(WORDS) do
    table.insert(cells, { a = word, b = other, cosine = math.cos(i - j) })
  end
end
for _, k in ipairs { 5, 10, 20, 50 } do
  for kind, name in ipairs { "antonyms", "synonyms" } do
    for window = 20, 5, -5 do
      local d = kind - window / 12 + k / 100
      table.insert(effects, {
        k = k,
        kind = name,
        window = window,
        d = d,
        low = d - 0.3,
        high = d + 0.4,
        significant = d > 0.3 or d < -0.4,
      })
    end
  end
end
for i = 1, 600 do
  long[i] = { word = WORDS[i] or "word" .. i, rank = i, score = i ~= 7 and 1 / i or nil }
end

local plot, first = cn.plot, cn.frame(words):filter { model = "first" }
local page = plot.page { title = "Gallery </title>", subtitle = WORDS[2] }
page:heading(WORDS[1]):text("First %s.\n\nSecond.", WORDS[2])
page:add(plot.scatter(words, {
  name = "scatter",
  title = WORDS[2],
  caption = WORDS[1],
  x = "x",
  y = "y",
  label = "word",
  color = "group",
  menu = "model",
  fit = true,
  x_title = "x in {model}",
  y_poles = { "poor", "rich" },
  lines = { x = 3, label = "three" },
}))
page:add(plot.scatter(words, {
  name = "arrows",
  x = "x",
  y = "z",
  color = "share",
  size = "x",
  link = "word",
  equal = true,
  lines = { { slope = 0.2, label = "a fifth" } },
  arrows = { { x = 1, y = 0, x_end = 4, y_end = 2, label = "mean", color = "crimson" } },
  segments = { { x = 4, y = 2, x_end = 4, y_end = 0, dashed = true } },
}))
page:add(plot.line(effects, {
  name = "line",
  x = "window",
  y = "d",
  y_low = "low",
  y_high = "high",
  color = "kind",
  panel = "k",
  symbol = "significant",
  lines = { { y = 0 } },
}))
page:add(plot.line(long, { name = "log", x = "rank", y = "score", x_log = true, y_log = true }))
page:add(
  plot.bar(
    words,
    { name = "bar", x = "y", y = "word", color = "model", colors = { first = "teal" } }
  )
)
page:add(plot.bar(cn.frame(effects):filter { k = 5 }, {
  name = "columns",
  x = "window",
  y = "d",
  y_low = "low",
  y_high = "high",
  panel = "kind",
  free = "y",
}))
page:add(plot.heatmap(cells, { name = "heatmap", x = "a", y = "b", value = "cosine" }))
page:add(plot.scatter3d(first, {
  name = "space",
  x = "x",
  y = "y",
  z = "z",
  label = "word",
  color = "group",
  z_poles = { WORDS[2], "good" },
}))
page:add(plot.scatter({}, { name = "empty", x = "x", y = "y", height = 100 }))
page:table(cn.frame(long, { "word", "rank", "score" }), { name = "long" })

local list = plot.kind {
  name = "list",
  assets = { (arg[0]:gsub("gallery%.lua$", "list.js")) },
  options = { { "item", type = "string", column = "any" } },
  prepare = function(frame)
    return { count = #frame }
  end,
}
page:add(list(words, { name = "own", item = "x", menu = "model" }))
page:save(arg[1])
