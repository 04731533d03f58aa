// Fails to compile, with an error that names the Rust target for this compiler and these flags. See target.cmake.
#ifdef __linux__
#include <limits.h> // Says which C library this is.
#endif

#if defined(_M_ARM64EC) || defined(__arm64e__) || defined(__BIG_ENDIAN__) || defined(__ARM_BIG_ENDIAN)
// Not the same targets as their namesakes below.
#elif (defined(__x86_64__) && !defined(__ILP32__)) || defined(_M_X64)
#define PROCESSOR x86_64
#elif (defined(__aarch64__) && !defined(__ILP32__)) || defined(_M_ARM64)
#define PROCESSOR aarch64
#elif defined(__i386__) || defined(_M_IX86)
#define PROCESSOR i686
#elif defined(__arm__) && __ARM_ARCH >= 7 && (defined(__ANDROID__) || defined(__ARM_PCS_VFP))
#define PROCESSOR armv7
#elif defined(__wasm32__)
#define PROCESSOR wasm32
#endif

#if defined(__EMSCRIPTEN__)
#define SYSTEM unknown_emscripten
#elif defined(_MSC_VER)
#define SYSTEM pc_windows_msvc
#elif defined(__MINGW32__) && defined(__aarch64__)
#define SYSTEM pc_windows_gnullvm
#elif defined(__MINGW32__)
#define SYSTEM pc_windows_gnu
#elif defined(__ANDROID__) && defined(__arm__)
#define SYSTEM linux_androideabi
#elif defined(__ANDROID__)
#define SYSTEM linux_android
#elif defined(__UCLIBC__) || defined(__OHOS__)
// Linux, but with neither of the C libraries below.
#elif defined(__linux__) && defined(__GLIBC__) && defined(__arm__)
#define SYSTEM unknown_linux_gnueabihf
#elif defined(__linux__) && defined(__GLIBC__)
#define SYSTEM unknown_linux_gnu
#elif defined(__linux__) && defined(__arm__)
#define SYSTEM unknown_linux_musleabihf
#elif defined(__linux__)
#define SYSTEM unknown_linux_musl
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
#define SYSTEM apple_darwin
#elif defined(__APPLE__) && defined(__is_target_os)
#if __is_target_os(ios) && __is_target_environment(macabi)
#define SYSTEM apple_ios_macabi
#elif __is_target_os(ios) && __is_target_environment(simulator) && defined(__aarch64__)
#define SYSTEM apple_ios_sim
#elif __is_target_os(ios)
#define SYSTEM apple_ios
#endif
#endif

#if defined(PROCESSOR) && defined(SYSTEM)
#define JOIN(processor, system) rust_target_is_##processor##_on_##system
#define NAME(processor, system) JOIN(processor, system)
int answer = NAME(PROCESSOR, SYSTEM);
#endif
