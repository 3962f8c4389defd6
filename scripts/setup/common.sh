# What the set-up scripts share. They source it from the project's root.
# shellcheck shell=bash

cores=$(nproc)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$0: $*"
  exit 1
}

# Prints the comment at the top of the running script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "scripts/${0##*/}"; }

# missing_packages GROUP...: prints those of the groups' packages that are not installed.
missing_packages() {
  local group entries entry
  while read -r group entries; do
    [[ " $* " == *" $group "* ]] || continue
    for entry in $entries; do
      [[ $entry == *=* ]] && command -v "${entry#*=}" >/dev/null && continue
      dpkg-query -W -f '${db:Status-Status}\n' "${entry%=*}" 2>/dev/null | grep -x installed >/dev/null ||
        echo "${entry%=*}"
    done
  done <scripts/setup/packages.txt | sort -u
}

# install_packages GROUP...: names the groups' missing packages, then installs them.
install_packages() {
  local missing as_root=()
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu: install the equivalents of scripts/setup/packages.txt ($*)."
    return
  fi
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  say "Installing the missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 || say "Going on with the package lists at hand."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_daemons GROUP: as install_packages, but no service is started, now or at the next boot.
install_daemons() (
  local missing package policy=/usr/sbin/policy-rc.d as_root=()
  ((EUID == 0)) || as_root=(sudo)
  mapfile -t missing < <(missing_packages "$1")
  if ((${#missing[@]})) && command -v apt-get >/dev/null && [[ ! -e $policy ]]; then
    trap '"${as_root[@]}" rm -f "$policy"' EXIT
    printf '#!/bin/sh\nexit 101\n' | "${as_root[@]}" install -m 755 /dev/stdin "$policy"
  fi
  install_packages "$1"
  command -v apt-get >/dev/null && command -v systemctl >/dev/null || return 0
  for package in "${missing[@]}"; do
    "${as_root[@]}" systemctl disable --quiet "$package.service" 2>/dev/null || true
  done
)

# install_node_modules FOLDER: installs what the folder's lock file pins, unless it is there.
install_node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    (cd "$1" && npm ci --no-audit --no-fund >&2)
}

# configure FOLDER [CMAKE_OPTION]...
configure() { cmake -S . -B "$@" --log-level=WARNING >/dev/null; }

# build FOLDER [CMAKE_OPTION]...
build() {
  say "Building in $1/"
  configure "$@"
  cmake --build "$1" --parallel "$cores" >"$1/build.log" || {
    cat "$1/build.log" >&2
    die "the build failed"
  }
}
