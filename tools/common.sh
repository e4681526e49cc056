# shellcheck shell=bash disable=SC2034  # The scripts that source this file use its variables.
# What the scripts share: the Debian packages that each job needs, and how build/ is configured.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

build_packages=(verilator g++ cmake ninja-build pkgconf libsystemc-dev libfmt-dev nlohmann-json3-dev
  libboost-program-options-dev libtomlplusplus-dev libasmjit-dev libedit-dev)
test_packages=(chromium valgrind iverilog yosys libgtest-dev libgmock-dev librapidcheck-dev)
lint_packages=(git jq clang-format-22 clang-tidy-22 clang-tools-22 shellcheck)
ci_packages=(ccache)

# Installs those of the named packages that are missing. Elsewhere than on Debian and its kin,
# CMake names what it lacks.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) ||
    true
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing Debian packages: ${missing[*]}" >&2
  if ((EUID != 0)); then
    as_root=(sudo)
    if ! command -v sudo >/dev/null; then
      echo "error: there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# The checks of the page need Node; building lc3 does not.
install_node_packages() {
  command -v npm >/dev/null || install_packages nodejs npm
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
    (cd "$root" && npm ci --no-audit --no-fund >&2)
}

# configure [CMAKE_OPTION...] sets build/ up as the release preset. It starts afresh where an
# earlier attempt failed or used another generator.
configure() {
  local fresh=()
  [[ -f $root/build/build.ninja ]] || fresh=(--fresh)
  cmake -S "$root" --preset release --log-level=WARNING "${fresh[@]}" "$@"
}
