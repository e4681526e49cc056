#!/usr/bin/env bash
# build.sh FOLDER writes FOLDER/lc3_mutants.v: the core as a netlist with 200 seeded single-bit
# faults, of which the input `mutant` picks one (0 for none). FOLDER/mutants.ys lists them.
set -euo pipefail
structs=$([[ $(yosys -V) != "Yosys 0.52"* ]] || echo -DLC3_STRUCT_PACKAGE)
rtl=$(realpath "$(dirname "$0")/../../rtl")
cd "$1"
rm -rf rtl
cp -r "$rtl" rtl

# Dead logic goes first, since a fault there cannot show.
yosys -q -p "
  read_verilog -sv $structs -Irtl rtl/*.sv
  hierarchy -top lc3_core
  proc; flatten; memory -nomap -nordff
  opt -full; wreduce; opt -full -purge
  mutate -list 300 -seed 1 -o candidates.ys t:\$mem_v2 %n
  write_rtlil core.il"
awk 'NR <= 200 { sub(/^mutate/, "mutate -ctrl mutant 8 " NR); print }' candidates.ys >mutants.ys
yosys -q -p "read_rtlil core.il; script mutants.ys; write_verilog -noattr lc3_mutants.v"
