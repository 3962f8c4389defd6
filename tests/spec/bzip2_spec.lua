local files = require "connote.files"
local support = require "support"

local function packed(content)
  return support.shell("bzip2 -1 <" .. support.quote(support.file("plain", content))).out
end

local function unpacked(bytes)
  return files.read(support.file("packed", bytes))
end

describe("bz2", function()
  it("reads blocks that hold the bits with which a block starts", function()
    -- A block lists the bytes that it uses as bits; these spell the mark, 0x314159265359.
    local letters, text = {}, {}
    for bit = 0, 47 do
      letters[#letters + 1] = 0x314159265359 >> (47 - bit) & 1 == 1 and string.char(64 + bit) or nil
    end
    for i = 1, 350000 do
      text[i] = letters[(i + i // 1000) % #letters + 1]
    end
    local content = table.concat(text)
    assert.is_true(content .. "end" == unpacked(packed(content) .. packed "end"))
  end)

  it("reads empty streams, and blocks that unpack to many megabytes", function()
    local content = ("x"):rep(6 << 20)
    assert.equal("", unpacked(packed ""))
    assert.is_true(content == unpacked(packed "" .. packed(content) .. packed ""))
  end)

  it("refuses a file that is cut at any byte, or has something after its end", function()
    local bytes = packed "one two three"
    for size = 10, #bytes - 1 do
      assert.matches("damaged or cut short", support.error_of(unpacked, bytes:sub(1, size)))
    end
    assert.matches("damaged or cut short", support.error_of(unpacked, bytes .. "BZ"))
  end)
end)
