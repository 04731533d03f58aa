#!/usr/bin/env bash
# Cargo's linker for Emscripten. A program gets the machine's files and environment, as it does on other platforms.
# -O1 leaves out wasm-opt, of which conda-forge has a version that is too old for this Emscripten.
case " $* " in
*SIDE_MODULE*) exec emcc "$@" -O1 ;;
*) exec emcc "$@" -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB --pre-js "$(dirname "$0")/node_environment.js" ;;
esac
