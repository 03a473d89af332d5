#include "app/linux/process.h"

#include <cstdlib>

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace credence {

void keepFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) == 1;
}

}  // namespace credence
