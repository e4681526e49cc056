#!/usr/bin/env bash
# dpi_test.sh CMAKE BUILD_FOLDER LIBDIR builds the installed example as docs/dpi.md says, and runs it.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ulimit -c 0 # $fatal aborts.

"$1" --install "$2" --prefix "$scratch/prefix" >/dev/null
lib=$scratch/prefix/$3
verilog=prefix/share/lc3pipe/verilog
programs=prefix/share/lc3pipe/programs
verilator --binary -j 2 --top-module lc3_dpi_example -y $verilog/dpi_example \
  $verilog/lc3_dpi.sv $verilog/dpi_example/lc3_dpi_example.sv \
  -LDFLAGS "-L$lib -Wl,-rpath,$lib -llc3pipe-golden" >/dev/null

# expect pass|fail PATTERN PLUSARG...
expect() {
  local wanted=$1 pattern=$2 outcome=pass
  shift 2
  { obj_dir/Vlc3_dpi_example "$@"; } >output 2>&1 || outcome=fail
  if [[ $outcome != "$wanted" ]] || ! grep -q "$pattern" output; then
    echo "$*: should $wanted with '$pattern', but did $outcome with:" >&2
    cat output >&2
    exit 1
  fi
}

printf '%s\n' '.ORIG x3000' GETC IN HALT .END >keys.asm
printf '%s\n' '.ORIG x0101' '.FILL x3001' .END '.ORIG x3000' '.FILL xD000' HALT .END >illegal.asm
for isa in +isa=2 +isa=3; do
  expect pass 'passed: 20 events, 0 interrupts' $isa +program=$programs/sum.asm
  expect pass ' 3 interrupts' $isa +program=$programs/interrupts/keyboard.asm +keys=$'hi\n'
  expect pass 'passed: 3 events' $isa +program=keys.asm +keys=ab
  expect pass 'passed: 2 events' $isa +program=illegal.asm
done
expect pass passed +program=$programs/counters/stopwatch.asm

# The first ADD does not wait for the 5 that is being loaded.
expect fail 'mismatch at x3004, ADD R0, R0, R3: LC3_WRITE_VALUE should be x0005' \
  +program=$programs/sum.asm +no_interlock
expect fail 'no halt in 10 cycles' +program=$programs/sum.asm +max_cycles=10
expect fail absent.obj +program=absent.obj
