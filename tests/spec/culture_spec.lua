local cn = require "connote"
local files = require "connote.files"
local support = require "support"

-- Runs the command offline with an empty cache; `out` is its folder.
local function culture(...)
  local folder = support.path "out"
  local environment = "CONNOTE_OFFLINE=1 CONNOTE_CACHE=" .. support.quote(support.path "cache")
  local result =
    support.shell(environment .. " " .. support.command("culture", "--out", folder, ...))
  result.folder = folder
  return result
end

local function correlations(result)
  assert.equal(0, result.status, result.err)
  return cn.read(result.folder .. "/report-correlations.csv")
end

-- Lines of five words, with a pair for each dimension.
local WORDS =
  { "rich", "poor", "man", "woman", "good", "evil", "golf", "jazz", "happy", "sad", "nurse" }
local function lines(ending)
  local all = {}
  for i = 1, 200 do
    local line = {}
    for j = 1, 5 do
      line[j] = WORDS[(i * j + i // 11) % #WORDS + 1]
    end
    all[i] = table.concat(line, " ") .. ending
  end
  return table.concat(all)
end

describe("connote culture", function()
  it("checks morality in the sample against AFINN when the survey is out of reach", function()
    local result = culture()
    local rows = correlations(result)
    assert.same({ "morality" }, rows:column "dimension")
    assert.equal("glove-sample", rows[1].model)
    assert.is_true(rows[1].r > 0.3)
    assert.equal(1, select(2, result.err:gsub("no survey ratings", "")))
    assert.matches("morality[ %d.]+AFINN", result.out)
    assert.equal(result.folder .. "/report.html", result.out:match "Report: (.-)\n$")
    assert.equal(59, #cn.read(result.folder .. "/report-space.csv"))
  end)

  support.with_data(it, pending)("gives NumPy's correlations for each model", function()
    local rows = correlations(
      culture(
        "--model",
        support.data "vectors/googlenews-36k-300d.bin",
        "--model",
        support.data "vectors/glove-50k-100d.bin",
        "--ratings",
        support.data "culture/survey_means_weighted.csv"
      )
    ):filter { ratings = "survey_means_weighted.csv" }
    for i, expected in ipairs { 0.5921, 0.8712, 0.3855, 0.3210, 0.8126, 0.1146 } do
      assert.near(expected, rows[i].r, 0.001)
    end
  end)

  for flag, ending in pairs { ["--text"] = "\n", ["--ngrams"] = "\t2000\t3\t1\n" } do
    it("trains on " .. flag .. ", keeps the model and compares it with another", function()
      local corpus = support.file("corpus", lines(ending))
      local result = culture(flag, corpus, "--vector-size", 12, "--model", "glove-sample")
      assert.equal("glove-sample", correlations(result)[2].model)
      local model = cn.load(result.folder .. "/model.cnv")
      assert.same({ #WORDS, 12 }, { #model, model.vector_size })
      local golf = cn.read(result.folder .. "/report-projections.csv"):filter { word = "golf" }
      assert.near(model:dimension({ { "rich", "poor" } }):project "golf", golf[1].affluence, 1e-6)
    end)
  end

  it("tells apart two models of one file name", function()
    local first, second = support.path "m.cnv", support.path "m.cnv"
    cn.load("glove-sample"):save(first)
    cn.load("glove-sample"):save(second)
    local rows = correlations(culture("--model", first, "--model", second))
    assert.same({ "m.cnv", second }, rows:column "model")
  end)

  for message, arguments in pairs {
    ["either --ngrams or --text"] = { "--ngrams", "a", "--text", "b" },
    ["--years selects"] = { "--years", "2000-2009" },
    ["absent.csv"] = { "--text", "speeches", "--ratings", "absent.csv" },
    ["absent.cnv"] = { "--text", "speeches", "--model", "absent.cnv" },
  } do
    it("stops before any work with: " .. message, function()
      local result = culture(table.unpack(arguments))
      assert.equal(1, result.status)
      assert.matches(message, result.err, 1, true)
      assert.is_nil(files.kind(result.folder))
    end)
  end
end)
