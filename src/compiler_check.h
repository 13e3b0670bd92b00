// Compiles only with a supported compiler. configure and bootstrap use it; the program does not.
#include <stdckdint.h>

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 16
#error "GCC 16 or later is required"
#endif

constexpr int EMBEDDED_SIZE = 1;
static_assert(sizeof((const char[]){
#embed "compiler_check.h" limit(1)
              }) == EMBEDDED_SIZE);
