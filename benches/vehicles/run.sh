#!/usr/bin/env bash
# Compares 500 driving cars with Jolt's. The engines take turns, and each line is the middle round by mean time.
# Usage: run.sh [ROUNDS]
set -euo pipefail
here=$(dirname "$0")
bin=$here/../../target/bench/bin
count=${1:-7}
"$here/../build.sh" tactus jolt >&2
row() { printf '%-6s %-8s %-14s %-8s %-7s %-9s %-8s %-8s %s\n' "$@"; }
row scene threads engine 'mean ms' 'p99 ms' 'mean m/s' upright 'in lane' 'time / Tactus'
for scene in flat mesh; do
    for threads in 1 2; do
        rounds=$(for _ in $(seq "$count"); do
            "$bin/tactus_vehicles" $scene $threads | sed 's/^/tactus /' || exit
            "$bin/jolt_vehicles" $scene $threads | sed 's/^/jolt-cylinder /' || exit
            JOLT_BENCH_RAYS=1 "$bin/jolt_vehicles" $scene $threads | sed 's/^/jolt-ray /' || exit
        done)
        for engine in tactus jolt-cylinder jolt-ray; do
            read -ra figures < <(grep "^$engine " <<<"$rounds" | sort -n -k2 | sed -n "$(((count + 1) / 2))p")
            [ $engine != tactus ] || own=${figures[1]}
            row $scene $threads "${figures[@]}" "$(awk "BEGIN { printf \"%.2f\", ${figures[1]} / $own }")"
        done
    done
done
