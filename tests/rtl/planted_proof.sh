#!/usr/bin/env bash
# The proof must refute a core that forwards no second operand from WB, and give a program.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../tools/common.sh"
planted=$(mktemp -d)
trap 'rm -rf "$planted"' EXIT
cp "$root"/rtl/*.sv* "$planted"
sed -i 's/ex_b_from_wb  = writes(wb.results, ex.b)/ex_b_from_wb = 0/' "$planted/lc3_hazard_unit.sv"

if said=$("$root/tools/prove.sh" --search "$planted") || [[ $said != 'retires_rightly '*' fails in cycle '* ]]; then
  echo "error: the planted bug was not refuted: $said" >&2
  exit 1
fi
found=$root/build/proof/breaks_retires_rightly
grep -q enddefinitions "$found.vcd"
grep -qE -- '--forwarding (ex|mem) ' "$found.asm"
grep -qE '; x....  [1357B]' "$found.asm" # Only ADD, AND and the stores have a second operand.
"$root/build/lc3" asm "$found.asm" -o "$planted/found.obj"
echo "a planted bug: $said"
