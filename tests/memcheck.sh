#!/usr/bin/env bash
# Runs C programs that `tests/run.sh c` has built under valgrind, which fails on any bad access or leak.
set -euo pipefail
cd "$(dirname "$0")/../target/cmake"

# Between them they use every kind of object. The other tests are too long at a fiftieth of their speed, or need a
# floating-point mode that valgrind lacks. Threads that spin must take turns, since it runs one at a time.
printf './%s\n' "test_thread_stress 1" example_{lift,car,jointed_car,cape,ragdoll,level} |
    xargs -t -L 1 -P "$(getconf _NPROCESSORS_ONLN)" \
        valgrind --quiet --error-exitcode=1 --leak-check=full --fair-sched=yes >/dev/null
