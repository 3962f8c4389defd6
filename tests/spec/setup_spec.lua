local support = require "support"

-- Runs `install_packages` where apt-get only echoes, and dpkg knows every package but `absent`.
local function install(groups, absent)
  local script = ([=[
    source scripts/setup/common.sh
    dpkg-query() { [[ " %s " == *" $4 "* ]] && return 1; echo installed; }
    apt-get() { echo "apt-get $*"; }
    env() { "${@:2}"; }
    sudo() { "$@"; }
    install_packages %s]=]):format(absent, groups)
  return support.shell("bash -euo pipefail -c " .. support.quote(script))
end

describe("the set-up scripts", function()
  it("name the missing packages of their groups, and then install just those", function()
    local result = install("build test", "lua-busted libedit-dev shellcheck")
    assert.equal(0, result.status)
    assert.matches("^Installing the missing packages: libedit%-dev lua%-busted\n", result.err)
    assert.matches("apt%-get install [-%a ]+recommends libedit%-dev lua%-busted\n$", result.err)
  end)

  it("leave apt alone when nothing is missing, or the program is on the PATH", function()
    assert.same({ status = 0, out = "", err = "" }, install("build", "cmake"))
  end)
end)
