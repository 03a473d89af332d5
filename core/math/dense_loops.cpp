#include "core/math/dense_loops_of.h"

namespace credence {
namespace {

struct Usual;
}

bool runsWideLoops() {
#if defined(__AVX2__) && defined(__FMA__)
    return __builtin_cpu_supports("avx512f");
#else
    return false;
#endif
}

const DenseLoops& denseLoops() {
    static constexpr DenseLoops usual = DenseLoopsOf<registerBytes, Usual>::loops();
    return runsWideLoops() ? wideDenseLoops() : usual;
}

const char* numericPath() {
    if (runsWideLoops()) {
        return "AVX-512";
    }
    return registerBytes == 32 ? "AVX2 and FMA" : "plain";
}

}  // namespace credence
