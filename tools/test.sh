#!/usr/bin/env bash
# tools/test.sh [CTEST_OPTION...] builds everything, optimised, in build/ and runs the tests.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

install_packages "${build_packages[@]}" "${test_packages[@]}"
install_node_packages
configure -DLC3_TESTS=ON
cmake --build --preset release
ctest --preset release --parallel "$(nproc)" "$@"
