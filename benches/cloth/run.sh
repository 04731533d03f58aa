#!/usr/bin/env bash
# Compares cloth with Jolt's soft body. Each line is the middle of five rounds, by mean time.
set -euo pipefail
here=$(dirname "$0")
"$here/../build.sh" tactus jolt >&2
row() { printf '%-6s %-8s %-7s %-8s %-10s %-16s %s\n' "$@"; }
row scene threads engine 'mean ms' 'median ms' 'worst stretch %' 'mean stretch %'
for scene in sheet capes; do
    for threads in 1 2; do
        for engine in tactus jolt; do
            rounds=$(for _ in 1 2 3 4 5; do "$here/../../target/bench/bin/${engine}_cloth" $scene $threads; done)
            read -ra figures < <(sort -n <<<"$rounds" | sed -n 3p)
            row $scene $threads $engine "${figures[@]}"
        done
    done
done
