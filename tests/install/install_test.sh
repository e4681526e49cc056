#!/usr/bin/env bash
# install_test.sh CMAKE BUILD_FOLDER PREFIX_PATH [CMAKE_OPTION...] installs the build, moves the result, and
# uses it as an outsider would.
set -euo pipefail
cmake=$1 build=$2 prefixes=$3
shift 3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$(dirname "$0")/consumer" "$scratch"
cd "$scratch"

"$cmake" --install "$build" --prefix "$scratch/staged" >/dev/null
mv staged prefix
hello=prefix/share/lc3pipe/programs/hello.asm

prefix/bin/lc3 "$hello" >lc3.out
printf 'Hello, World!\nHALT\n' | diff - lc3.out

grep -q '^\.SH LC3 GRADE' prefix/share/man/man1/lc3.1
bash -n prefix/share/bash-completion/completions/lc3

manual=prefix/share/doc/lc3pipe/docs
grep -oh '](\.\./[^)#]*' $manual/*.md | while read -r link; do ls "$manual/${link#](}" >/dev/null; done

"$cmake" -S consumer -B consumer/build -DCMAKE_PREFIX_PATH="$scratch/prefix" "$@"
"$cmake" --build consumer/build
consumer/build/consumer "$hello" >consumer.out
printf '3000\n3001\n3002\nHello, World!\nHALT\n' | diff - consumer.out

ldd consumer/build/consumer >libraries
if grep -E 'libsystemc|libboost' libraries; then
  echo "The golden model must need neither SystemC nor Boost." >&2
  exit 1
fi

# docs/systemc.md derives these.
example=prefix/share/lc3pipe/examples/two_cores
"$cmake" -S $example -B platform -DCMAKE_PREFIX_PATH="$scratch/prefix;$prefixes" "$@"
"$cmake" --build platform
SC_COPYRIGHT_MESSAGE=DISABLE platform/two_cores $example/two_cores.asm | diff - <(
  cat <<'END'
HALT
8HALT
sender: 14 cycles = 4 instructions + 4 fill + 1 data + 0 control + 5 memory + 0 trap
waiter: 33 cycles = 8 instructions + 4 fill + 1 data + 6 control + 7 memory + 7 trap
END
)
