#!/usr/bin/env bash
# Brings every generated file up to date after a change to the C API or the dependencies.
# Needs Rust, a C compiler, and Python with pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
export TACTUS_BLESS=1

# include/tactus.h and bindings/api.json
cargo test --quiet --test header
# The records of C++ and Python, and docs/reference.md
python3 bindings/python/tools/generate.py
# tests/abi/record.txt, to which lines are only ever added
cargo build --release
python3 -m pytest -q tests/abi/test_record.py
# THIRD-PARTY-NOTICES.txt
python3 -m pytest -q tests/notices
