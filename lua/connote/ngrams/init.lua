-- Counting Google Books Ngrams, and opening saved counts.
local command = require "connote.command"
local core = require "connote.core.ngrams"
local counting = require "connote.ngrams.options"
local counts = require "connote.ngrams.counts"
local errors = require "connote.errors"
local files = require "connote.files"
local log = require "connote.log"
local options = require "connote.options"
local shards = require "connote.ngrams.shards"

local ngrams = {}

---Raises for counts that hold nothing, and says what the shards had instead.
---@param result connote.Counts
---@param first_year integer of any row
---@param last_year integer
local function refuse_empty(result, first_year, last_year)
  if result.tokens > 0 then
    return
  end
  local read, kinds = log.count(result.shard_count, "shard"), result:row_kinds()
  if first_year > last_year then
    errors.raise("there are no rows in the %s", read)
  elseif kinds[1].rows + kinds[2].rows + kinds[3].rows == 0 then
    local form = "no row falls in %s; the rows of the %s run from %d to %d"
    errors.raise(form, result.name, read, first_year, last_year)
  elseif kinds[1].rows == 0 and result.tags == "skip" then
    local form = 'all rows (%s) have part-of-speech tags; add plain shards, or set tags to "cut"'
    errors.raise(form, result.name)
  end
  errors.raise("the rows (%s) hold no word with a count above 0", result.name)
end

---@param results connote.Counts[]
local function note_skipped(results)
  local skipped, all = 0, 0
  for _, result in ipairs(results) do
    for _, kind in ipairs(result:row_kinds()) do
      all, skipped = all + kind.rows, skipped + (kind.counted and 0 or kind.rows)
    end
  end
  if skipped > 0 then
    local form = "skipped %s (%.0f%%) with part-of-speech tags, which repeat the plain rows"
    log.note(form, log.count(skipped, "row"), 100 * skipped / all)
  end
end

---Counts the words and word pairs in shards of Google Books Ngrams (2009, 2012 or 2020 edition),
---ready for `cn.train`. Options: `years` (`{ 2000, 2009 }`; all by default), `tags` ("skip" or
---"cut"), `lowercase`, `memory` ("2G") and `threads`. With `periods` in place of `years`, such as
---`{ { 1900, 1949 }, { 1950, 1999 } }` or `"1900-1999/10"`, one pass gives a list of counts.
---@param source connote.Files
---@param given? table
---@return connote.Counts|connote.Counts[]
function ngrams.count(source, given)
  local checked = options.check(
    given,
    command.flatten { options.of.ngrams, options.of.periods, options.of.counting }
  )
  local periods = {}
  for i, years in ipairs(counting.periods(checked)) do
    periods[i] = { first = years[1], last = years[2] }
  end
  local list, names = shards.list(source), {}
  for i, shard in ipairs(checked.part and shards.share(list, checked.part) or list) do
    names[i] = shard.name
  end
  local handles, first_year, last_year = core.count(names, periods, {
    lowercase = checked.lowercase,
    cut_tags = checked.tags == "cut",
    memory = counting.bytes(checked.memory),
    threads = checked.threads,
  })
  local results = {}
  for i, handle in ipairs(handles) do
    results[i] = counts.wrap(handle)
    if not checked.part then
      refuse_empty(results[i], first_year, last_year)
    end
  end
  note_skipped(results)
  return checked.periods and results or results[1]
end

---Opens saved counts, and adds up several. They must have been counted with the same `years`, `tags`
---and `lowercase`, and from different shards.
---@param saved connote.Files
---@return connote.Counts
function ngrams.load(saved)
  return counts.wrap(core.load(files.expand(saved)))
end

return ngrams
