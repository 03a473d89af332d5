#pragma once

namespace credence {

/// Which build of the numeric library was loaded: "AVX2 and FMA", or "plain".
const char* numericPath();

}  // namespace credence
