-- Vector files of other programs. What opens must come back the same from a file that we write.
local cn = require "connote"
local trial = require "fuzz.trial"

local function round_trip(model, ending)
  local path = trial.path("again." .. ending)
  os.remove(path)
  if trial.call(model.save, model, path) then
    local again <close> = cn.load(path)
    assert(again:digest() == model:digest(), "a saved ." .. ending .. " reads differently")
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
