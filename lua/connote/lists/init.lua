-- The published lists of antonym pairs and of words.
local frame = require "connote.frame"

---@class connote.PairList
---@field name? string
---@field poles? string[] what to call the positive end and the negative end
---@field [integer] string[] a word of the positive end, and its opposite

local lists = {}

local NAMES =
  { "affluence", "gender", "race", "morality", "cultivation", "employment", "education", "status" }

---The eight lists of antonym pairs of Kozlowski, Taddy and Evans (2019): `affluence`, `gender`,
---`race`, `morality`, `cultivation`, `employment`, `education` and `status`. `cn.pairs.names` gives
---them in this order. `cn.pairs.overlap` holds the five named lists of `connote overlap`.
---@type { names: string[], overlap: connote.PairList[], [string]: connote.PairList }
lists.pairs = setmetatable(
  {},
  { __index = { names = NAMES, overlap = require "connote.lists.overlap" } }
)
for _, name in ipairs(NAMES) do
  lists.pairs[name] = require("connote.lists." .. name)
end

---@param categories string[][] each a category's name and its words
---@return connote.Frame
local function categorised(categories)
  local rows = {}
  for _, category in ipairs(categories) do
    for word in category[2]:gmatch "%S+" do
      rows[#rows + 1] = { word = word, category = category[1] }
    end
  end
  return frame.new(rows, { "word", "category" })
end

---Lists of words, as frames of `word` and `category`. `cn.words.survey` has the 59 words that were
---rated for Kozlowski, Taddy and Evans (2019).
---@type table<string, connote.Frame>
lists.words = { survey = categorised(require "connote.lists.survey") }

return lists
