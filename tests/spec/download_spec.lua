local files = require "connote.files"
local socket = require "socket"
local support = require "support"

local with_data = support.with_data(it, pending)

-- Serves `file` while `action(address)` runs, and returns the paths that were asked for.
local function serving(file, action)
  local server = assert(io.popen(support.command("tests/http_server.lua", file)))
  local port = server:read "l"
  local finished, problem = pcall(action, "http://127.0.0.1:" .. port)
  local client = assert(socket.connect("127.0.0.1", port))
  client:send "GET /stop HTTP/1.1\r\n\r\n"
  local requests = server:read "a"
  client:close()
  server:close()
  if not finished then
    error(problem, 0)
  end
  return requests
end

local function run(code, mirror, cache, offline)
  local environment = "no_proxy=127.0.0.1 CONNOTE_MIRROR=%s CONNOTE_CACHE=%s CONNOTE_OFFLINE=%s "
  return support.shell(
    environment:format(support.quote(mirror), support.quote(cache), offline or 0)
      .. support.command("-e", code)
  )
end

describe("a download", function()
  -- The checksum of a million letters "a" is a test vector of FIPS 180-2.
  local body = ("a"):rep(1000000)
  local FETCH = [[
    local path, problem = require("connote.download").cached {
      file = "a.txt", url = "http://127.0.0.1/home/a.txt", bytes = 1000000,
      sha256 = "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0",
    }
    print(path or problem)]]

  it("follows a redirect into the cache, once", function()
    local cache = support.path "new cache"
    local requests = serving(support.file("a.txt", body), function(address)
      for _ = 1, 2 do
        assert.equal(cache .. "/a.txt\n", run(FETCH, address .. "/moved/", cache).out)
      end
    end)
    assert.equal("/moved/a.txt\n/whole/there\n", requests)
    assert.is_true(body == support.bytes(cache .. "/a.txt"))
  end)

  it("keeps nothing that is cut, missing, wrong or too long", function()
    local reasons = { cut = "partial", missing = "404", whole = "SHA-256", endless = "size" }
    serving(support.file("b.txt", body:sub(2) .. "b"), function(address)
      for kind, reason in pairs(reasons) do
        local cache = support.path "cache"
        local said = run(FETCH, address .. "/" .. kind, cache).out
        assert.matches(reason, said, 1, true)
        assert.matches("save http://127.0.0.1/home/a.txt as " .. cache, said, 1, true)
        assert.equal("", support.shell("ls -A " .. support.quote(cache)).out)
      end
    end)
  end)
end)

describe("the survey's ratings", function()
  local RATINGS = [[
    local rated = require("connote").ratings.survey()
    print(rated and #rated, package.loaded["connote.net"] ~= nil)]]

  it("are not asked for offline, and one line says how to get them", function()
    local requests = serving(support.file("empty", ""), function(address)
      local result = run(RATINGS, address .. "/whole", support.path "cache", 1)
      assert.same({ 0, "nil\tfalse\n" }, { result.status, result.out })
      assert.matches(
        "^no survey ratings: CONNOTE_OFFLINE is set; save https://[^\n]*\n$",
        result.err
      )
    end)
    assert.equal("", requests)
  end)

  it("give one line when the server is gone", function()
    local gone
    serving(support.file("empty", ""), function(address)
      gone = address
    end)
    local result = run(RATINGS, gone, support.path "cache")
    assert.same({ 0, "nil\ttrue\n" }, { result.status, result.out })
    assert.matches("^no survey ratings: cannot download [^\n]*; save https://[^\n]*\n$", result.err)
  end)

  with_data("come from a mirror, and then from the cache", function()
    local cache = support.path "cache"
    serving(support.data "culture/survey_means_weighted.csv", function(address)
      assert.equal("59\ttrue\n", run(RATINGS, address .. "/whole", cache).out)
      assert.equal("59\tfalse\n", run(RATINGS, address .. "/whole", cache, 1).out)
    end)
    assert.same({ cache .. "/survey_means_weighted.csv" }, files.list(cache))
  end)
end)
