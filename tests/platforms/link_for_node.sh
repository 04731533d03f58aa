#!/usr/bin/env bash
# Cargo's linker for Emscripten. A program gets the machine's files and environment, as it does on other platforms.
case " $* " in
*SIDE_MODULE*) exec emcc "$@" ;;
*) exec emcc "$@" -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB --pre-js "$(dirname "$0")/node_environment.js" ;;
esac
