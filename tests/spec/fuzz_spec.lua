-- Replays the fuzzer's seeds, and the cases that it has found, without libFuzzer.
local files = require "connote.files"
local support = require "support"
local trial = require "fuzz.trial"

describe("no fault is found by the fuzz target", function()
  for _, script in ipairs(files.list "tests/fuzz/targets") do
    local name = files.name(script):match "^%w+"
    it(name, function()
      local target = trial.target(name, support.path ".")
      local seeds = files.list("tests/fuzz/seeds/" .. name)
      assert.is_true(#seeds > 0)
      for _, seed in ipairs(seeds) do
        local before = trial.accepted
        local finished, problem = pcall(target, support.bytes(seed))
        assert(finished, ("%s: %s"):format(seed, problem))
        assert(trial.accepted > before or seed:find "/found%-", seed .. " is refused")
      end
    end)
  end
end)

-- Each would take minutes if a pattern backtracked.
describe("a table's cell may hold a long run of", function()
  for name, mark in pairs { digits = "1", spaces = " ", dashes = "-" } do
    it(name, function()
      local cell = "1" .. mark:rep(100000) .. "x"
      local path = support.file("long.csv", ("%s,poor\nman,woman\n"):format(cell))
      assert.is_true(require("connote").read_pairs(path)[1][1] == cell)
      assert.matches("woman", tostring(require("connote").read(path)))
    end)
  end
end)
