local stats = require("connote").stats
local support = require "support"

describe("statistics", function()
  -- The first of Anscombe's (1973) four sets.
  local x = { 10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5 }
  local y = { 8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68 }

  it("give the published values", function()
    assert.equal(9, stats.mean(x))
    assert.near(math.sqrt(11), stats.sd(x), 1e-12)
    assert.near(0.81642, stats.pearson(x, y), 1e-5)
    assert.same(
      { 7.58, 6.5, 14 },
      { stats.median(y), stats.quantile(x, 0.25), stats.quantile(x, 1) }
    )
  end)

  it("have no correlation with a constant", function()
    assert.is_nil(stats.pearson({ 0.1, 0.1, 0.1 }, { 1, 2, 4 }))
    assert.is_nil(stats.pearson({}, {}))
  end)

  it("refuse gaps, text and lists of unequal length", function()
    assert.matches("item 2", support.error_of(stats.mean, { 1, nil, 3 }))
    assert.matches("item 1", support.error_of(stats.median, { "1" }))
    assert.matches("equally long", support.error_of(stats.pearson, x, { 1, 2 }))
    assert.matches("at least 2", support.error_of(stats.sd, { 1 }))
  end)
end)
