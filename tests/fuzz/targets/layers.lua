-- The reader's layers: gzip, zip, xz, zstd and our bz2 splitter, on one thread and on two.
local cn = require "connote"
local trial = require "fuzz.trial"

local function read(path, threads)
  local usual = cn.threads()
  cn.threads(threads)
  local content = trial.call(require("connote.core.files").read, path)
  cn.threads(usual)
  return content
end

-- `unpacked` is what libbz2 alone makes of the bytes, if it can.
return function(bytes, unpacked)
  local path = trial.file("packed", bytes)
  local content = read(path, 1)
  if bytes:find "^BZh" then
    assert(content == read(path, 2), "the content depends on the threads")
  end
  if unpacked then -- it may be packed in turn
    assert(content == read(trial.file("unpacked", unpacked), 1), "libbz2 reads something else")
  end
end
