-- People's ratings of words, to check dimensions against.
local catalogue = require "connote.catalogue"
local log = require "connote.log"
local read = require "connote.read"

local ratings = {}

---The survey of Kozlowski, Taddy and Evans (2019): the mean ratings of 59 words on class, gender and
---race, from 0 to 100. It is downloaded once. If that cannot be done, one line says how to get it
---and the result is nil.
---@param path? string a file of ratings to read in its place
---@param given? connote.ReadOptions
---@return connote.Frame?
function ratings.survey(path, given)
  local problem
  if path == nil then
    path, problem = catalogue.fetch "survey"
  end
  if problem then
    log.note("no survey ratings: %s", problem)
  end
  return path and read.ratings(path, given)
end

---AFINN (Nielsen 2011): a frame of `word` and `valence`, from -5 (bad) to 5 (good). `cn.survey`
---checks the morality dimension against it.
---@return connote.Frame
function ratings.afinn()
  return read.ratings(catalogue.bundled "afinn")
end

return ratings
