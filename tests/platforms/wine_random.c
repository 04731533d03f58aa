// Rust's standard library imports ProcessPrng from bcryptprimitives.dll, which Wine 8 lacks. Without this stand-in, a
// program ends there before it starts, and says nothing.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
