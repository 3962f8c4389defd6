-- Cohen's d between two groups, by the formulas of `mes` in R's package compute.es.
local options = require "connote.options"
local stats = require "connote.stats"

---@class connote.Effect: { [string]: any }
---@field d number the difference of the means, in pooled standard deviations
---@field low number
---@field high number the ends of its confidence interval
---@field p number two-sided

---@param x number[]
---@param y number[]
---@param level? number
---@return connote.Effect?
return function(x, y, level)
  level = options.value(level, options.level)
  local squares = stats.sd(x) ^ 2 * (#x - 1) + stats.sd(y) ^ 2 * (#y - 1)
  if squares == 0 then
    return nil
  end
  local total, freedom = #x + #y, #x + #y - 2
  local d = (stats.mean(x) - stats.mean(y)) / math.sqrt(squares / freedom)
  local spread = math.sqrt(total / (#x * #y) + d ^ 2 / (2 * total))
  local reach = -stats.t_quantile((1 - level) / 2, freedom) * spread
  local p = 2 * stats.t_cdf(-math.abs(d) / spread, freedom)
  return { d = d, low = d - reach, high = d + reach, p = p }
end
