-- Vector files of other programs. What opens must never come back changed from a file that we write.
-- It may be refused, as word2vec's formats are ambiguous: a float's bytes can spell text.
local cn = require "connote"
local trial = require "fuzz.trial"

local function round_trip(model, ending)
  local path = trial.path("again." .. ending)
  os.remove(path)
  if trial.call(model.save, model, path) then
    local again <close> = trial.call(cn.load, path)
    assert(not again or again:digest() == model:digest(), "a saved file reads differently")
  end
end

return function(bytes)
  local path = trial.file("vectors", bytes)
  local model <close> = trial.call(cn.load, path, { limit = trial.choose(bytes, nil, nil, 2) })
    or trial.call(cn.load, path, { vocabulary = trial.file("words", "rich\npoor\ncafé\n") })
  if model then
    trial.use_model(model)
    round_trip(model, trial.choose(bytes, "bin", "txt"))
  end
end
