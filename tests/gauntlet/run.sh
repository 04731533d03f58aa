#!/usr/bin/env bash
# Runs the gauntlet in release, for about PROPS loose props, and jointed, stacked and riding ones in proportion.
# Each OBJ is a level, or a folder of them.
set -euo pipefail
props=${1:-100000}
[[ $props =~ ^[1-9][0-9]*$ ]] || { echo "usage: $0 [PROPS [OBJ...]]" >&2 && exit 2; }

levels=
for path in "${@:2}"; do
    [ -e "$path" ] || { echo "There is no level '$path'." >&2 && exit 2; }
    [[ $path = /* ]] || path=$PWD/$path
    levels+=${levels:+:}$path
done
[ -z "$levels" ] || export TACTUS_LEVELS=$levels

cd "$(dirname "$0")/../.."
cargo test --release --locked --test gauntlet --no-run

# Scenes for each 10,000 loose props. A heap has 22.5 props on average, and a collision 2.3.
loose=(alone:4200 levels:3000 heaps:90 planes:400 flight:200 collisions:130 bounces:200 invariance:80)
assemblies=(invariance_of_bits:5 mechanisms:300 brakes:200 loops:100 skeletons:60 stacks:100 loads:200)
rides=(riders:100 rough_rides:100 bots:150 vehicles:1000 trials:300)
sheets=(cloths:40)
files=(saves:40)
failed=()
for share in "${loose[@]}" "${assemblies[@]}" "${rides[@]}" "${sheets[@]}" "${files[@]}"; do
    family=${share%:*}
    TACTUS_SEEDS=0..$(((props * ${share#*:} + 9999) / 10000)) \
        cargo test --release --locked --quiet --test gauntlet -- --exact "$family" || failed+=("$family")
done
[ ${#failed[@]} -eq 0 ] || { echo "== failed: ${failed[*]} (in $SECONDS s)" && exit 1; }
echo "== passed (in $SECONDS s)"
