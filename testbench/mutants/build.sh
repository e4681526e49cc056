#!/usr/bin/env bash
# build.sh FOLDER writes FOLDER/lc3_mutants.v: the core as a netlist with 200 seeded single-bit
# faults, of which the input `mutant` picks one (0 for none). FOLDER/mutants.ys lists them.
# Not with `opt -mux_undef`: under Yosys 0.23, that netlist fails before any mutation.
set -euo pipefail
out=$(realpath "$1")
cd "$out"
rm -rf rtl
cp -r "$(dirname "$0")/../../rtl" rtl
yosys -q -p "
  read_verilog -sv -Irtl rtl/*.sv
  hierarchy -top lc3_core
  proc; flatten; opt; wreduce; opt_clean -purge; memory -nomap -nordff
  mutate -list 200 -seed 1 -ctrl mutant 8 1 -o mutants.ys
  script mutants.ys
  write_verilog -noattr lc3_mutants.v"
