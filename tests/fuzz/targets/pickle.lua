-- The words beside a matrix: a pickled list, or a word a line.
local cn = require "connote"
local trial = require "fuzz.trial"

return function(bytes)
  local matrix = trial.file("matrix", "1 0\n0 1\n1 1\n")
  local model <close> = trial.call(cn.load, matrix, { vocabulary = trial.file("words", bytes) })
  if model then
    assert(#model <= 3, "there are more words than rows")
    trial.use_model(model)
  end
end
