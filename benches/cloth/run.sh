#!/usr/bin/env bash
# Compares cloth with Jolt's soft body. The engines take turns, and each line is the middle of seven rounds by mean time.
set -euo pipefail
here=$(dirname "$0")
bin=$here/../../target/bench/bin
"$here/../build.sh" tactus jolt >&2
row() { printf '%-6s %-8s %-11s %-8s %-10s %-16s %s\n' "$@"; }
row scene threads engine 'mean ms' 'median ms' 'worst stretch %' 'mean stretch %'
for scene in sheet capes; do
    for threads in 1 2; do
        rounds=$(for _ in {1..7}; do
            echo "tactus $("$bin/tactus_cloth" $scene $threads)"
            echo "tactus-480 $(TACTUS_BENCH_SUB_STEP_RATE=480 "$bin/tactus_cloth" $scene $threads)"
            echo "jolt $("$bin/jolt_cloth" $scene $threads)"
        done)
        for engine in tactus tactus-480 jolt; do
            read -ra figures < <(grep "^$engine " <<<"$rounds" | sort -n -k2 | sed -n 4p)
            row $scene $threads "${figures[@]}"
        done
    done
done
