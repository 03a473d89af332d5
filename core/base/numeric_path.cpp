#include "core/base/numeric_path.h"

namespace credence {

const char* numericPath() {
#if defined(__AVX2__) && defined(__FMA__)
    return "AVX2 and FMA";
#else
    return "plain";
#endif
}

}  // namespace credence
