#!/usr/bin/env bash
# install_test.sh CMAKE BUILD_FOLDER [CMAKE_OPTION...] installs the build, moves the result, and
# uses it as an outsider would.
set -euo pipefail
cmake=$1 build=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$(dirname "$0")/consumer" "$scratch"
cd "$scratch"

"$cmake" --install "$build" --prefix "$scratch/staged" >/dev/null
mv staged prefix
hello=prefix/share/lc3pipe/programs/hello.asm

prefix/bin/lc3 "$hello" >lc3.out
printf 'Hello, World!\nHALT\n' | diff - lc3.out

"$cmake" -S consumer -B consumer/build -DCMAKE_PREFIX_PATH="$scratch/prefix" "$@"
"$cmake" --build consumer/build
consumer/build/consumer "$hello" >consumer.out
printf '3000\n3001\n3002\nHello, World!\nHALT\n' | diff - consumer.out

ldd consumer/build/consumer >libraries
if grep -E 'libsystemc|libboost' libraries; then
  echo "The golden model must need neither SystemC nor Boost." >&2
  exit 1
fi
