-- A file of each stored format, as each version wrote it, must always open. The expected values
-- follow from tests/fixtures/inputs/. If this fails, mend the reader; never make a fixture again.
local cn = require "connote"
local support = require "support"

local INPUTS = "tests/fixtures/inputs/"
local WORDS = { "the", "rich", "own", "poor", "and", "café", "little" }
local COUNTS = { 4, 3, 2, 2, 1, 1, 1 }

-- Checks a model's words and numbers against lines of a word and numbers.
local function assert_rows(model, path)
  local rank = 0
  for line in io.lines(path) do
    local word, x, y, z = line:match "^(%S+) (%S+) (%S+) (%S+)$"
    if word then
      rank = rank + 1
      assert.equal(rank, model:rank(word))
      for d, number in ipairs { x, y, z } do
        assert.near(tonumber(number), model:vector(word)[d], 1e-6)
      end
    end
  end
  assert.same({ rank, 3 }, { #model, model.vector_size })
end

local function rows_of(frame)
  return table.move(frame, 1, #frame, 1, {})
end

for _, version in ipairs { 1 } do
  local folder = "tests/fixtures/" .. version .. "/"

  describe("the fixtures of version " .. version, function()
    it("hold a model that was loaded", function()
      local model = cn.load(folder .. "loaded.cnv")
      assert_rows(model, INPUTS .. "vectors.txt")
      assert.same({ true, false, {} }, { model.cased, model.has_counts, model:info() })
      assert.near(1 / math.sqrt(5.25 * 18.25), model:similarity("rich", "café"), 1e-6)
    end)

    it("hold a model that was trained, with its counts and its origin", function()
      local model = cn.load(folder .. "trained.cnv")
      assert_rows(model, folder .. "trained.txt")
      assert.same(WORDS, model:words())
      for rank, word in ipairs(WORDS) do
        assert.equal(COUNTS[rank], model:count(word))
      end
      local info = model:info()
      assert.same({ false, 2, 2 }, { model.cased, info.options.epochs, #info.losses })
      assert.same(
        { { year = 1901, tokens = 9 }, { year = 1902, tokens = 5 } },
        info.source.tokens_by_year
      )
    end)

    it("hold a corpus", function()
      local corpus, lines = cn.load_corpus(folder .. "text.corpus"), {}
      for words in corpus:lines() do
        lines[#lines + 1] = table.concat(words, " ")
      end
      assert.same(
        { "the rich own the café", "the poor own little", "rich and poor the rich" },
        lines
      )
      assert.same(WORDS, corpus:vocabulary():column "word")
      assert.same(COUNTS, corpus:vocabulary():column "count")
      assert.same({ "inputs/1901.txt", "inputs/1902.txt" }, corpus.files)
      assert.same({ 11, 17 }, require("connote.core.corpus").ends(corpus.handle))
      assert.same({ "words", true }, { corpus.settings.tokens, corpus.settings.lowercase })
    end)

    it("hold counts", function()
      local counts = cn.load_counts(folder .. "books.counts")
      local ngrams = {
        [307] = { "the", "rich", "own", "the", "café" },
        [5000000000] = { "the", "poor", "own", "no", "café" },
      }
      local function expected(a, b, distance)
        local total = 0
        for matches, words in pairs(ngrams) do
          for i = 1, #words - distance do
            local first, second = words[i], words[i + distance]
            local found = first == a and second == b or first == b and second == a
            total = total + (found and matches or 0)
          end
        end
        return total
      end
      local words = { "café", "no", "own", "poor", "rich", "the" }
      for _, a in ipairs(words) do
        assert.equal(expected(a, a, 0), counts:count(a))
        for _, b in ipairs(words) do
          for _, row in ipairs(counts:pair(a, b)) do
            assert.equal(expected(a, b, row.distance), row.count)
          end
        end
      end
      assert.same({ 6, 14, 1 }, { counts.word_count, counts.pair_count, counts.shard_count })
      assert.same({ { 2000, 2002 }, true, "skip" }, { counts.years, counts.lowercase, counts.tags })
      assert.same(
        { { year = 2000, tokens = 5 * 5000000007 }, { year = 2002, tokens = 5 * 300 } },
        rows_of(counts:tokens_by_year())
      )
      assert.same({ 3, 1, 0 }, counts:row_kinds():column "rows")
      assert.same({ 5000000307, 11, 0 }, counts:row_kinds():column "matches")
    end)

    it("hold a mapping, which is a quarter turn", function()
      local from, to = cn.load(INPUTS .. "vectors.txt"), cn.load(INPUTS .. "turned.txt")
      local mapping = cn.load_mapping(folder .. "turn.mapping", from, to)
      assert_rows(mapping:apply(), INPUTS .. "turned.txt")
      assert.same({ "procrustes", 4, 1 }, { mapping.method, mapping.pairs, mapping.coverage })
      assert.near(0, mapping.loss, 1e-9)
    end)

    it("hold a recipe's run, which replays", function()
      assert.equal("word,count\nthe,3\nown,2\n", support.bytes(folder .. "run/words.csv"))
      local replay = support.connote("replay", folder .. "run")
      assert.equal(0, replay.status, replay.err)
      assert.matches("words%.csv%s+identical", replay.out)
    end)
  end)
end
