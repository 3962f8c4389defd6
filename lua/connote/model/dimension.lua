-- Cultural dimensions, after Kozlowski, Taddy and Evans (2019): a direction in a model, made from
-- pairs of opposite words.
local core = require "connote.core.model"
local errors = require "connote.errors"
local files = require "connote.files"
local frame = require "connote.frame"
local lists = require "connote.lists"
local log = require "connote.log"
local model = require "connote.model"
local options = require "connote.options"
local read = require "connote.read"
local unicode = require "connote.core.unicode"
local vector = require "connote.vector"
local vectors = require "connote.core.vector"

---@class connote.Model
local Model = model.Model

---@class connote.Dimension
---@field name string
---@field labels string[] the names of its positive and its negative pole
---@field model connote.Model
---@field vector connote.Vector its direction, at length 1
---@field pairs string[][] the pairs that it is made of
---@field dropped string[][] the pairs that could not be used
---@field missing string[] the pairs' words that the model lacks
---@field recipe string how the pairs became a direction; name it beside your results
---@field private gauge_end? number
local Dimension = { __name = "connote.dimension" }
Dimension.__index = Dimension
Dimension.recipe = "mean of unit differences of unit vectors (Kozlowski, Taddy and Evans 2019)"

---@alias connote.DimensionSource connote.Dimension|connote.Pairs or a name such as "affluence"
---@alias connote.Dimensions connote.DimensionSource|table<string|integer, connote.DimensionSource>

local dimension = { Dimension = Dimension }

options.of.dimension = {
  { "name", type = "string", help = "what to call the dimension" },
  { "poles", type = "string", many = true, help = "what to call its positive and negative ends" },
  options.encoding,
  read.header,
}

---The unit difference between a pair's unit vectors; nil if they have none.
---@param self connote.Model
---@param pair string[]
---@return connote.Vector?
local function difference_of(self, pair)
  if not (self:has(pair[1]) and self:has(pair[2])) then
    return nil
  end
  local difference = self:vector(pair[1]):unit() - self:vector(pair[2]):unit()
  return difference:norm() > 0 and difference:unit() or nil
end

---@param self connote.Model
---@param word_pairs string[][]
---@return string[] words that the model lacks, each once
local function missing_words(self, word_pairs)
  local missing, seen = {}, {}
  for _, pair in ipairs(word_pairs) do
    for _, word in ipairs(pair) do
      if not seen[word] and not self:has(word) then
        missing[#missing + 1], seen[word] = word, true
      end
    end
  end
  return missing
end

---Gives a dimension its direction, and says which pairs had to go.
---@param self connote.Dimension
---@param word_pairs string[][]
local function build(self, word_pairs)
  local sum
  for _, pair in ipairs(word_pairs) do
    local difference = difference_of(self.model, pair)
    table.insert(difference and self.pairs or self.dropped, pair)
    sum = difference and sum and sum + difference or difference or sum
  end
  self.missing = missing_words(self.model, self.dropped)
  local why = #self.missing > 0
      and ("%s lacks %s"):format(self.model.name, log.list(self.missing, 4))
    or ("both words of a pair are the same in %s"):format(self.model.name)
  if not sum then
    errors.raise("%s: no pair can be used; %s", self.name, why)
  elseif sum:norm() < 1e-9 then
    errors.raise("%s: the pairs cancel out; put the same pole first in each", self.name)
  elseif #self.dropped > 0 then
    log.note("%s: using %d of %s; %s", self.name, #self.pairs, log.count(#word_pairs, "pair"), why)
  end
  self.vector = sum:unit()
end

---A dimension that runs from the second words of the pairs to the first. A pair with a word that the
---model lacks is left out, with a notice, and the word is listed in `.missing`.
---@param source connote.Pairs such as `cn.pairs.affluence`, `{{"rich", "poor"}, ...}` or a path
---@param given? { name?: string, poles?: string[], encoding?: string, header?: boolean }
---@return connote.Dimension
function Model:dimension(source, given)
  model.handle(self)
  local settings = options.check(given, options.of.dimension)
  if type(source) == "string" and not files.kind(source) and source:find "^%a+$" then
    source = rawget(lists.pairs, source)
      or errors.unknown("list of pairs", source, lists.pairs.names)
  end
  local word_pairs = read.pairs(source, options.pick(settings, options.of.read))
  local labels = settings.poles or word_pairs.poles or word_pairs[1]
  if #labels ~= 2 then
    errors.raise 'poles must be two names, such as { "rich", "poor" }'
  end
  local made = setmetatable({
    name = settings.name or word_pairs.name or table.concat(labels, "-"),
    labels = { labels[1], labels[2] },
    model = self,
    pairs = {},
    dropped = {},
  }, Dimension)
  build(made, word_pairs)
  return made
end

---@param value any
---@return connote.Dimension
local function checked(value)
  if getmetatable(value) ~= Dimension then
    errors.raise(
      "expected a dimension, got %s; methods are called with a colon",
      errors.show(value)
    )
  end
  return value
end

---Whether `value` stands for one dimension, and not for a collection of them.
---@param value any
---@return boolean
local function is_single(value)
  if type(value) ~= "table" or getmetatable(value) == Dimension or frame.is(value) then
    return true
  end
  return type(value[1]) == "table" and type(value[1][1]) == "string"
end

---The dimensions that `given` stands for, in `owner`: first those in a list, then those under a name
---in alphabetical order. A dimension of another model is built again from its pairs.
---@param owner connote.Model
---@param given connote.Dimensions
---@return connote.Dimension[]
function dimension.list(owner, given)
  local sources = is_single(given) and { given } or given --[[@as table]]
  local keys, named = {}, {}
  for key in pairs(sources) do
    table.insert(math.type(key) == "integer" and keys or named, key)
  end
  table.sort(keys)
  table.sort(named, unicode.before)
  table.move(named, 1, #named, #keys + 1, keys)
  local all, seen = {}, {}
  for i, key in ipairs(keys) do
    local source, name = sources[key], type(key) == "string" and key or nil
    if getmetatable(source) ~= Dimension then
      all[i] = Model.dimension(owner, source, { name = name })
    elseif source.model == owner then
      all[i] = setmetatable({}, Dimension)
      for field, value in pairs(source) do
        all[i][field] = field == "name" and name or value
      end
    else
      local word_pairs = table.move(source.pairs, 1, #source.pairs, 1, {})
      table.move(source.dropped, 1, #source.dropped, #word_pairs + 1, word_pairs)
      all[i] =
        Model.dimension(owner, word_pairs, { name = name or source.name, poles = source.labels })
    end
    if seen[all[i].name] then
      errors.raise("two dimensions are called %s; give each a name", errors.show(all[i].name))
    end
    seen[all[i].name] = true
  end
  return #all > 0 and all or errors.raise "no dimensions were given"
end

---The words that `owner` has, as a frame. A frame of words keeps its other columns.
---@param owner connote.Model
---@param words connote.Words
---@return connote.Frame known
---@return string[] missing
local function known_rows(owner, words)
  local list = read.words(words)
  local _, missing = model.known_words(owner, list)
  local has_rows = frame.is(words) and #words > 0 and words[1].word ~= nil and #words == #list
  local rows = {}
  for i, word in ipairs(list) do
    rows[#rows + 1] = owner:has(word) and (has_rows and words[i] or { word = word }) or nil
  end
  return frame.new(rows, has_rows and (words --[[@as connote.Frame]]).columns or { "word" }),
    missing
end

---The projections of words on several dimensions: a frame of `word` and a column for each.
---@param words connote.Words a list, a frame with a column `word`, or a path
---@param dimensions? connote.Dimensions such as `{ "affluence", age = my_pairs }`; by default all of `cn.pairs`
---@return connote.Frame projections `.missing` lists the words that the model lacks
function Model:project(words, dimensions)
  model.handle(self)
  if type(words) == "string" and not words:find "[./]" and not files.kind(words) then
    words = { words }
  end
  local rows, missing = known_rows(self, words)
  for _, each in ipairs(dimension.list(self, dimensions or lists.pairs.names)) do
    if each.name == "word" then
      errors.raise 'a dimension cannot be called "word"'
    end
    rows = rows:with(each.name, function(row)
      return each:project(row.word)
    end)
  end
  rows.missing = missing
  return rows
end

---A word's cosine with the dimension, from -1 to 1: positive towards the pairs' first words. For a
---list or frame of words it is a frame of `word` and `projection`, with `.missing`.
---@param word string|connote.Vector
---@return number
---@overload fun(self: connote.Dimension, words: string[]|connote.Frame): connote.Frame
function Dimension:project(word)
  local owner = checked(self).model
  if type(word) == "table" then
    return owner:project(word, { projection = self }) --[[@as any]]
  end
  return owner:similarity(word, self.vector)
end

---The cosine with another dimension, a word or a vector.
---@param other connote.Dimension|string|connote.Vector
---@return number
function Dimension:cosine(other)
  checked(self)
  if type(other) == "string" or vector.is(other) then
    return self:project(other --[[@as string]])
  elseif checked(other).model ~= self.model and other.model:digest() ~= self.model:digest() then
    errors.raise("the dimensions are in different models, whose directions cannot be compared")
  end
  return self.vector:cosine(other.vector)
end

options.of.poles = {
  { "among", type = "integer", min = 1, help = "look only at so many of the commonest words" },
}

---The words at each end of the dimension: a frame of `pole`, `word` and `projection`.
---@param count? integer how many at each end (default 10)
---@param given? { among?: integer } `among` looks only at so many of the commonest words
---@return connote.Frame
function Dimension:poles(count, given)
  local handle = model.handle(checked(self).model)
  count = options.value(count, { "the count", type = "integer", min = 0, default = 10 })
  local among = options.check(given, options.of.poles).among or #self.model
  local cosines, rows = core.project(handle, self.vector, among), {}
  for side, label in ipairs(self.labels) do
    for _, rank in ipairs(vectors.top(cosines, count, side == 2)) do
      rows[#rows + 1] = { pole = label, word = core.word(handle, rank), projection = cosines[rank] }
    end
  end
  return frame.new(rows, { "pole", "word", "projection" })
end

---The projection that reads 100 on a gauge: the 99th percentile of the vocabulary's absolute
---projections.
---@return number
function Dimension:scale()
  if not checked(self).gauge_end then
    local cosines = core.project(model.handle(self.model), self.vector, #self.model)
    -- The percentile lies between two of the largest sizes, which are at the ends of the order.
    local place, sizes, seen = 1 + (#cosines - 1) * 0.01, {}, {}
    for side = 1, 2 do
      for _, rank in ipairs(vectors.top(cosines, math.ceil(place), side == 2)) do
        sizes[#sizes + 1] = not seen[rank] and -math.abs(cosines[rank]) or nil
        seen[rank] = true
      end
    end
    local share = #sizes > 1 and math.min(1, (place - 1) / (#sizes - 1)) or 0
    self.gauge_end = -require("connote.stats").quantile(sizes, share)
  end
  return self.gauge_end
end

---A word's projection on a gauge from -100 to 100. One word in a hundred lies at or past the ends.
---@param word string|connote.Vector
---@return number
function Dimension:gauge(word)
  local projection = checked(self).model:similarity(word, self.vector)
  return math.max(-100.0, math.min(100.0, 100 * projection / self:scale()))
end

function Dimension:__tostring()
  return ("dimension %s in %s: %s (+) to %s (-), from %d of %s"):format(
    self.name,
    self.model.name,
    self.labels[1],
    self.labels[2],
    #self.pairs,
    log.count(#self.pairs + #self.dropped, "pair")
  )
end

return dimension
