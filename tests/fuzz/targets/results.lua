-- The values that a sweep keeps for a point, behind their checksum.
local pack = require "connote.engine.pack"
local trial = require "fuzz.trial"
local values = require "connote.sweep.values"

return function(bytes)
  trial.call(pack.decode, bytes, values.reviver(trial.path ""))
end
