#!/usr/bin/env bash
# Builds all four runners and compares them. Arguments go to compare.py.
set -euo pipefail
here=$(dirname "$0")
out=$here/../target/bench
"$here/build.sh" >&2
python3 "$here/compare.py" "$out"/bin/{tactus,box3d,rapier,jolt} --chart "$out/chart.svg" "$@"
