local cn = require "connote"
local files = require "connote.files"
local support = require "support"

local quote = support.quote

local function numbered(count)
  local lines = {}
  for i = 1, count do
    lines[i] = ("line %d holds w%d"):format(i, i * 7919 % 1009)
  end
  return table.concat(lines, "\n") .. "\n"
end

-- The bytes that a compressor makes of `content`.
local function packed(tool, content)
  local result = support.shell(("%s < %s"):format(tool, quote(support.file("plain", content))))
  assert(result.status == 0, result.err)
  return result.out
end

describe("the reader", function()
  local text = numbered(40000)

  for _, tool in ipairs { "gzip", "bzip2", "xz -1", "zstd", "zip -q" } do
    local bytes = packed(tool, text)

    it("tells " .. tool .. " by content", function()
      assert.equal(text, files.read(support.file("data.txt", bytes)))
    end)

    it("names a cut " .. tool .. " file", function()
      local path = support.file("cut", bytes:sub(1, #bytes // 2))
      local problem = support.error_of(cn.text, path)
      assert.matches(path, problem, 1, true)
      assert.matches("cut short", problem)
    end)

    it("names a " .. tool .. " file with a flipped bit", function()
      local at = #bytes // 2
      local flipped = bytes:sub(1, at - 1) .. string.char(bytes:byte(at) ~ 4) .. bytes:sub(at + 1)
      assert.matches(
        "flipped.* damaged",
        support.error_of(files.read, support.file("flipped", flipped))
      )
    end)
  end

  for _, tool in ipairs { "gzip", "bzip2", "xz", "zstd" } do
    it("reads every stream of a " .. tool .. " file", function()
      local joined = packed(tool, "one\n") .. packed(tool, "") .. packed(tool, "two\n")
      assert.equal("one\ntwo\n", files.read(support.file("joined", joined)))
    end)
  end

  it("misses no byte of a gzip file's end", function()
    local bytes = packed("gzip", "one two\n")
    for size = 2, #bytes - 1 do
      assert.matches(
        "gzip data",
        support.error_of(files.read, support.file("cut", bytes:sub(1, size)))
      )
    end
  end)

  it("reads every file of a zip archive but the hidden ones", function()
    local folder = support.file("a.txt", "one"):match "(.*)/"
    files.write(folder .. "/b.txt", "two")
    files.write(folder .. "/._b.txt", "\0\1")
    support.shell(("cd %s && zip -q all.zip a.txt ._b.txt b.txt"):format(quote(folder)))
    assert.equal("one\ntwo", files.read(folder .. "/all.zip"))
  end)
end)

describe("the writer", function()
  it("writes through a link and keeps the file's permissions", function()
    local path = support.file("real", "old")
    support.shell(("chmod 640 %s && ln -s real %s"):format(quote(path), quote(path .. "-link")))
    files.write(path .. "-link", "new")
    assert.equal("new", support.bytes(path))
    assert.equal("rw-r-----", require("lfs").attributes(path, "permissions"))
  end)

  it("names a folder that is not there", function()
    local path = support.path "no/such/file"
    assert.matches("cannot write " .. path, support.error_of(files.write, path, ""), 1, true)
  end)
end)
