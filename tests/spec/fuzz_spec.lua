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
        local finished, problem = pcall(target, support.bytes(seed))
        assert(finished, ("%s: %s"):format(seed, problem))
      end
    end)
  end
end)
