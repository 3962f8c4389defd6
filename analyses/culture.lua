-- Place words on cultural dimensions, and check them against people's ratings
-- After Kozlowski, Taddy and Evans (2019), "The Geometry of Culture".
local cn = require "connote"

local run = cn.recipe {
  about = "Builds cultural dimensions in each model, checks them against people's ratings, and "
    .. "writes DIR/report.html. With no model or corpus it uses glove-sample.",
  example = "connote culture --ngrams 'shards/*.gz' --years 2000-2009 --out books",
  inputs = {
    { "model", many = true, help = "a model's path or name; repeat it to compare several" },
    { "ngrams", many = true, value = "GLOB", help = "train DIR/model.cnv on these n-gram shards" },
    { "text", many = true, value = "GLOB", help = "train DIR/model.cnv on these texts" },
    { "ratings", value = "FILE", help = "a table of words' ratings (default: the paper's survey)" },
  },
  options = { cn.options.of.train, cn.options.of.ngrams, cn.options.of.text },
}
local inputs = run.inputs
local AXES = { "affluence", "gender", "morality" }

if inputs.ngrams and inputs.text then
  error("give either --ngrams or --text", 0)
elseif run.options.years and not inputs.ngrams then
  error("--years selects rows of --ngrams", 0)
end

-- Whatever can fail quickly comes before the training.
local survey, afinn = cn.ratings.survey(inputs.ratings), cn.ratings.afinn()
local corpus = inputs.ngrams or inputs.text
local models, names = {}, {}
for i, source in ipairs(inputs.model or { not corpus and "glove-sample" or nil }) do
  models[i] = cn.load(source)
  models[i].name = names[models[i].name] and source or models[i].name
  names[models[i].name] = true
end

if corpus then
  local path, kind = run:path "model.cnv", inputs.ngrams and "ngrams" or "text"
  cn.check_model_path(path)
  local source = cn[kind](corpus, cn.options.pick(run.options, cn.options.of[kind]))
  local model = cn.train(source, cn.options.pick(run.options, cn.options.of.train))
  model:save(path)
  cn.log.note("saved %s", path)
  model.name = names["model.cnv"] and path or "model.cnv"
  table.insert(models, 1, model)
end

local checks = cn.frame({}, { "model", "dimension", "r", "n", "pairs", "ratings" })
local words = cn.frame({}, { "model", "word", "category", table.unpack(AXES) })
local sizes, poles = {}, {}
for i, model in ipairs(models) do
  sizes[i] = ("%s (%s)"):format(model.name, cn.log.count(#model, "word"))
  local built = {}
  for _, source in ipairs { survey and "survey" or "AFINN", survey and "AFINN" } do
    local result = cn.survey(model, { ratings = source == "AFINN" and afinn or survey })
    for _, row in ipairs(result) do
      built[row.dimension] = result.dimensions[row.dimension]
      row.model, row.pairs = model.name, #built[row.dimension].pairs
      row.ratings = source == "survey" and inputs.ratings and cn.files.name(inputs.ratings)
        or source
      table.insert(checks, row)
    end
  end
  local axes = {}
  for j, name in ipairs(AXES) do
    axes[j] = built[name] or model:dimension(cn.pairs[name])
    poles[name] = { axes[j].labels[2], axes[j].labels[1] }
  end
  for _, row in ipairs(model:project(cn.words.survey, axes)) do
    row.model = model.name
    table.insert(words, row)
  end
end
print(checks)

local page = cn.plot.page {
  title = "The geometry of culture",
  subtitle = table.concat(sizes, ", "),
}
page:text [[
A cultural dimension is a direction in a model: the mean of the unit differences between the unit
vectors of opposite words, such as rich and poor. A word's projection is its cosine with that
direction. The method is that of Kozlowski, Taddy and Evans (2019), "The Geometry of Culture".]]

page:heading "Do people agree?"
page:table(checks, {
  name = "correlations",
  title = "Projections against people's ratings",
  caption = "Pearson's r over the n rated words that the model has, and the pairs that made the "
    .. "dimension. AFINN (Nielsen 2011) rates words from bad to good."
    .. (survey and "" or " The paper's survey was not at hand; --ratings takes its file."),
})

page:heading "Words in cultural space"
page:add(cn.plot.scatter3d(words, {
  name = "space",
  title = "The survey's words on affluence, gender and morality",
  caption = ("Those of the %d words that the model has. "):format(#cn.words.survey)
    .. "Drag to turn. Click a category to hide it, or double-click to see it alone.",
  x = AXES[1],
  y = AXES[2],
  z = AXES[3],
  x_poles = poles[AXES[1]],
  y_poles = poles[AXES[2]],
  z_poles = poles[AXES[3]],
  label = "word",
  color = "category",
  menu = "model",
}))
page:table(words, { name = "projections", title = "Their projections", menu = "model" })
print("\nReport: " .. page:save(run:path "report.html"))
