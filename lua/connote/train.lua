-- Training: its options and defaults.
local errors = require "connote.errors"
local model = require "connote.model"
local options = require "connote.options"
local system = require "connote.core.system"

local train = {}

---@param name string
---@param default integer
---@param max? integer
---@param help string
---@return connote.Option
local function whole(name, default, max, help)
  return { name, type = "integer", default = default, min = 1, max = max, help = help }
end

options.of.train = {
  whole("vector_size", 300, 16384, "numbers in a word's vector"),
  whole("window", 5, 1000, "the furthest that a context stands from its word"),
  whole("negative", 8, 100, "random words set against each real pair"),
  whole("min_count", 10, nil, "rarer words are left out"),
  whole("epochs", 3, 100000, "passes over the source"),
  {
    "sample",
    type = "number",
    default = 1e-3,
    min = 0,
    max = 1,
    help = "thins out words above this share of the tokens; 0 keeps all",
  },
  { "alpha", type = "number", default = 0.035, min = 1e-9, help = "the first learning rate" },
  whole("group", 2, 8, "pairs of one word that share their negatives; more is faster and rougher"),
  whole("parts", 64, 256, "the most threads that can train at once; it changes the result"),
  {
    "budget",
    type = "number",
    min = 0.01,
    max = 1e9,
    help = "n-grams: the most pairs drawn in an epoch for each distinct word and context (default: 6)",
  },
  {
    "draws",
    type = "string",
    choices = { "balanced", "proportional" },
    help = "n-grams: a budget for each word (the default), or one that thins all words alike",
  },
  options.seed,
  options.threads,
}

---@class connote.TrainOptions
---@field vector_size? integer numbers in a word's vector; default 300
---@field window? integer the furthest that a context stands from its word; default 5
---@field negative? integer random words set against each real pair; default 8
---@field min_count? integer rarer words are left out; default 10
---@field epochs? integer passes over the source; default 3
---@field sample? number thins out words above this share of the tokens, and 0 keeps all; default 0.001
---@field alpha? number the first learning rate, which falls to 0.0001; default 0.035
---@field group? integer pairs of one word that share their negatives; default 2
---@field parts? integer the most threads that can train at once; default 64
---@field budget? number for counts: the most pairs drawn in an epoch for each distinct word and context; default 6
---@field draws? "balanced"|"proportional" for counts: a budget for each word (the default), or one that thins all words alike
---@field seed? integer default 1
---@field threads? integer the result does not depend on it

---Trains skip-gram vectors with negative sampling. The same source, options and seed give the same
---bytes on any number of threads. `model:info().losses` has each epoch's loss.
---@param source connote.Corpus|connote.Counts a corpus from `cn.text`, or counts from `cn.ngrams`
---@param settings? connote.TrainOptions
---@return connote.Model
function train.train(source, settings)
  if type(source) ~= "table" or type(source.fit) ~= "function" then
    errors.raise("cn.train needs the result of cn.text or cn.ngrams, not %s", errors.show(source))
  end
  local checked = options.check(settings, options.of.train)
  local handle, losses, origin = source:fit(checked)
  checked.threads = nil
  local info = { version = system.version(), source = origin, options = checked, losses = losses }
  return model.wrap(handle, source.name, info)
end

return train
