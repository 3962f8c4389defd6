-- Rank words on a dimension: connote rank.lua [DIMENSION] [WORD]...
local cn = require "connote"

local name, words = arg[1] or "gender", { table.unpack(arg, 2) }
if #words == 0 then
  words = { "engineer", "nurse", "carpenter", "lawyer", "dancer", "librarian" }
end

local dimension = cn.load("glove-sample"):dimension(name)
print(dimension:interval(words):sort("projection", "descending"))
