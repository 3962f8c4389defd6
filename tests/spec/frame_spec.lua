local cn = require "connote"
local support = require "support"

describe("a frame", function()
  local words = cn.frame({
    { word = "golf", kind = "sport", score = 0.25 },
    { word = "öl", kind = "food", score = -1 },
    { word = "polo", kind = "sport" },
    { word = "tea", kind = "food", score = 0.25 },
  }, { "word", "kind", "score" })

  it("prints as an aligned table", function()
    assert.equal(
      "word  kind     score\ngolf  sport   0.2500\nöl    food   -1.0000\n... and 2 more rows",
      words:show(2)
    )
    assert.equal("word  kind  score\n(no rows)", tostring(words:head(0)))
  end)

  it("filters, selects and adds columns without changing", function()
    assert.same({ "golf", "polo" }, words:filter({ kind = "sport" }):column "word")
    assert.equal(1, #words:filter(function(row)
      return not row.score
    end))
    local numbered = words:with("place", function(_, i)
      return i
    end)
    assert.same({ 1, 2, 3, 4 }, numbered:select({ "place" }):column "place")
    assert.is_nil(words[1].place)
  end)

  it("sorts stably, with empty cells last", function()
    assert.same({ "öl", "golf", "tea", "polo" }, words:sort("score"):column "word")
    assert.same({ "golf", "tea", "öl", "polo" }, words:sort("score", "descending"):column "word")
    assert.same({ "tea", "öl", "golf", "polo" }, words:sort({ "kind", "word" }):column "word")
  end)

  it("sorts numbers of both kinds exactly, and long texts by all their bytes", function()
    local ordered = { -math.huge, math.mininteger, -1.5, 0, 1e-300, 2 ^ 53, (1 << 53) + 1 }
    table.insert(ordered, math.maxinteger - 1)
    table.insert(ordered, math.maxinteger)
    table.insert(ordered, 2 ^ 63)
    table.insert(ordered, "")
    for i = 100, 199 do
      table.insert(ordered, "the same start " .. i)
    end
    table.insert(ordered, "ö")
    local rows, reversed = {}, {}
    for i, value in ipairs(cn.stats.random(1):sample(ordered)) do
      rows[i], reversed[i] = { value = value }, ordered[#ordered + 1 - i]
    end
    assert.same(ordered, cn.frame(rows):sort("value"):column "value")
    assert.same(reversed, cn.frame(rows):sort("value", "descending"):column "value")
  end)

  it("groups by value, whatever its type", function()
    local rows =
      { { v = 1 }, { v = 1.0 }, { v = "1" }, { v = 0 / 0 }, { v = 0 / 0 }, {}, { v = false } }
    assert.same({ 2, 1, 2, 1, 1 }, cn.frame(rows, { "v" }):group("v"):column "n")
  end)

  it("saves a frame that makes its rows on demand like any other", function()
    local found = cn.load("glove-sample"):nearest_all { k = 101, words = 1000 }
    found[2] = { query = "a", word = "row of the user's", similarity = 9 }
    for _, columns in ipairs { found.columns, { "similarity", "query" } } do
      found.columns = columns
      local lazy, whole =
        found:save(support.path "a.csv"), found:select(columns):save(support.path "b.csv")
      assert.is_true(cn.files.size(lazy) > 2e6 and cn.files.read(lazy) == cn.files.read(whole))
    end
  end)

  it("groups and joins", function()
    assert.same({ kind = "sport", n = 2 }, words:group("kind")[1])
    local last = words:group("kind", function(group)
      return { last = group[#group].word }
    end)
    assert.same({ "polo", "tea" }, last:column "last")
    local joined = words:join(last:head(1), "kind")
    assert.same({ 4, "polo", nil }, { #joined, joined[1].last, joined[2].last })
  end)

  it("offers the nearest column for a misspelt one", function()
    assert.matches('did you mean "score"', support.error_of(words.sort, words, "scor"))
  end)

  it("saves text that a spreadsheet keeps as text", function()
    local path = support.path "out.csv"
    cn.frame({ { word = "=1+1", n = -2 }, { word = 'a"b,c', n = 0.1 }, { word = "\xC3" } })
      :save(path)
    assert.equal('word,n\n\'=1+1,-2\n"a""b,c",0.1\n\u{FFFD},\n', support.bytes(path))
  end)

  it("does not write CSV over a workbook", function()
    local workbook, path = support.file("jobs.XLSX", "PK"), support.path "jobs.csv"
    assert.matches("saved as .csv", support.error_of(words.save, words, workbook))
    assert.equal("PK", support.bytes(workbook))
    assert.equal(path, words:save(path))
  end)

  it("reads back as it was saved", function()
    local TEXT =
      { "golf", "nan", "NA", "null", "1984", "1,5", "007", "true", "", " x", "a b", "# c" }
    table.move(
      { "=1+1", "'=x", "-", 'a"b,c', '"', "a;b", "a|b", "x\ny", "\t", "å", "word" },
      1,
      11,
      13,
      TEXT
    )
    local NUMBERS = { 0, 1, -7, 1.234, 1234, 0.1 + 0.2, -1e-300, 1e21, math.maxinteger, math.huge }
    local NAMES = { "Name", "n", "log count", "1990", "a,b", "source", "Ä", "r" }
    math.randomseed(1)
    for trial = 1, 400 do
      local columns, rows, start = {}, {}, math.random(#NAMES)
      for j = 1, math.random(4) do
        local values = ({ TEXT, NUMBERS, { true, false } })[math.random(3)]
        columns[j] = NAMES[(start + j) % #NAMES + 1]
        for i = 1, trial % 6 do
          rows[i] = rows[i] or {}
          -- A row with no content at all is an empty line, so the first column always has some.
          rows[i][columns[j]] = values[math.random(#values + (j > 1 and 2 or 0))]
          rows[i][columns[1]] = rows[i][columns[1]] == "" and "x" or rows[i][columns[1]]
        end
      end
      local path = support.path(trial % 4 == 0 and "out.tsv" or "out.csv")
      cn.frame(rows, columns):save(path)
      local back = cn.read(path)
      assert.same({ columns, rows }, { back.columns, { table.unpack(back) } }, support.bytes(path))
    end
  end)
end)
