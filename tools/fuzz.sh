#!/usr/bin/env bash
# tools/fuzz.sh [RUNS [SEED]] gives each reader of files so many inputs made by libFuzzer.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
install_packages "${build_packages[@]}" "${fuzz_packages[@]}"
configure fuzz build/fuzz
build build/fuzz --target fuzzers

cd "$root/build/fuzz"
for fuzzer in fuzz_*; do
  rm -rf corpus && mkdir corpus
  quietly "./$fuzzer" -runs="${1:-2000}" -seed="${2:-1}" -max_len=1024 \
    -dict="$root/tests/fuzz/formats.dict" corpus "$root/programs/hazards"
  echo "$fuzzer: ${1:-2000} inputs passed"
done
