-- The normal distribution and Student's t. Both are symmetric, so each is given by its upper tail,
-- which keeps small probabilities exact.
local core = require "connote.core.stats"

local distributions = {}

local TINY, MOST_TERMS = 1e-300, 10000

---The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method.
---@param x number
---@param a number
---@param b number
---@return number
local function beta_fraction(x, a, b)
  local value, c, d = 1.0, 1.0, 0.0
  for term = 1, MOST_TERMS do
    local m = term // 2
    local top = term % 2 == 0 and m * (b - m) or -(a + m) * (a + b + m)
    local coefficient = top * x / ((a + term - 1) * (a + term))
    c, d = 1 + coefficient / c, 1 + coefficient * d
    c, d = c == 0 and TINY or c, 1 / (d == 0 and TINY or d)
    value = value * c * d
    if math.abs(c * d - 1) < 1e-15 then
      break
    end
  end
  return 1 / value
end

---The regularised incomplete beta function.
---@param x number
---@param rest number 1 - x, without the rounding
---@param a number
---@param b number
---@return number
local function incomplete_beta(x, rest, a, b)
  local log_beta = core.log_gamma(a) + core.log_gamma(b) - core.log_gamma(a + b)
  local front = math.exp(a * math.log(x) + b * math.log(rest) - log_beta)
  if x < (a + 1) / (a + b + 2) then
    return front * beta_fraction(x, a, b) / a
  end
  return 1 - front * beta_fraction(rest, b, a) / b
end

---The chance of exceeding `value`: under Student's t, or without `freedom` under the normal.
---@param value number
---@param freedom? number
---@return number
function distributions.tail(value, freedom)
  if not freedom then
    return core.erfc(value / math.sqrt(2)) / 2
  end
  local ratio = (value + 0.0) * value / freedom
  local half = incomplete_beta(1 / (1 + ratio), 1 / (1 + 1 / ratio), freedom / 2, 0.5) / 2
  return value > 0 and half or 1 - half
end

---The value that a `share` of the distribution lies below, by bisection.
---@param share number
---@param freedom? number
---@return number
function distributions.quantile(share, freedom)
  local tail, sign = math.min(share, 1 - share), share < 0.5 and -1 or 1
  if tail == 0 or tail == 0.5 then
    return tail == 0 and sign * math.huge or 0.0
  end
  local low, high = 0.0, 1.0
  while distributions.tail(high, freedom) > tail do
    low, high = high, 2 * high
  end
  for _ = 1, 60 do
    local middle = (low + high) / 2
    if distributions.tail(middle, freedom) > tail then
      low = middle
    else
      high = middle
    end
  end
  return sign * (low + high) / 2
end

return distributions
