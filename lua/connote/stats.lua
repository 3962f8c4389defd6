-- Statistics of lists of numbers.
local errors = require "connote.errors"
local options = require "connote.options"

local stats = {}

---Raises unless `values` is a list of numbers with no gaps.
---@param values any
---@param least integer
---@return integer count
local function count_of(values, least)
  local count = 0
  for key in pairs(errors.expect(values, "table", "the list of numbers")) do
    count = math.type(key) == "integer" and math.max(count, key) or count
  end
  for i = 1, count do
    local value = values[i]
    if type(value) ~= "number" or value ~= value then
      errors.raise("item %d of the list must be a number, not %s", i, errors.show(value))
    end
  end
  if count < least then
    errors.raise("the list has %d numbers, but needs at least %d", count, least)
  end
  return count
end

---The arithmetic mean.
---@param values number[]
---@return number
function stats.mean(values)
  local count, sum = count_of(values, 1), 0.0
  for i = 1, count do
    sum = sum + values[i]
  end
  return sum / count
end

---Each number less the mean. Shifting by the first number gives a constant list exact zeros.
---@param values number[]
---@return number[]
local function deviations(values)
  local shifted = {}
  for i = 1, count_of(values, 1) do
    shifted[i] = values[i] - values[1]
  end
  local mean = stats.mean(shifted)
  for i, value in ipairs(shifted) do
    shifted[i] = value - mean
  end
  return shifted
end

---The sum of the products of two lists' deviations from their means.
---@param x number[]
---@param y number[]
---@return number
local function comoment(x, y)
  local x_deviations, y_deviations, sum = deviations(x), deviations(y), 0.0
  if #x ~= #y then
    errors.raise("the lists must be equally long, but have %d and %d numbers", #x, #y)
  end
  for i = 1, #x do
    sum = sum + x_deviations[i] * y_deviations[i]
  end
  return sum
end

---The sample standard deviation, which divides by n - 1.
---@param values number[]
---@return number
function stats.sd(values)
  local count = count_of(values, 2)
  return math.sqrt(comoment(values, values) / (count - 1))
end

---The value that a `share` of the numbers lies below, interpolated as R and NumPy do by default.
---@param values number[]
---@param share number from 0 to 1
---@return number
function stats.quantile(values, share)
  options.value(share, { "the share", type = "number", min = 0, max = 1, required = true })
  local sorted = table.move(values, 1, count_of(values, 1), 1, {})
  table.sort(sorted)
  local place = 1 + (#sorted - 1) * share
  local below, above = sorted[math.floor(place)], sorted[math.ceil(place)]
  return below + (above - below) * (place % 1)
end

---The middle value.
---@param values number[]
---@return number
function stats.median(values)
  return stats.quantile(values, 0.5)
end

---Pearson's r; nil when either list is constant or has fewer than two numbers.
---@param x number[]
---@param y number[]
---@return number?
function stats.pearson(x, y)
  if count_of(x, 0) < 2 and count_of(y, 0) < 2 then
    return nil
  end
  local joint, spread = comoment(x, y), math.sqrt(comoment(x, x) * comoment(y, y))
  return spread > 0 and math.max(-1.0, math.min(1.0, joint / spread)) or nil
end

return stats
