# For x86-64 Windows, with Debian's g++-mingw-w64-x86-64-posix. Programs run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# So that programs do not need the compiler's own DLLs beside them.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
