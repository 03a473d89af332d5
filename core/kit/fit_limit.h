#pragma once

#include "core/inference/method.h"

namespace credence {

inline constexpr double mostFitBytes = 4e9;

/// Throws InputError if `bytes` passes the limit of a fit. `advice` gives the cause and a way out.
void checkFitBytes(const std::string& who, double bytes, const std::function<std::string()>& advice);

/// The parameters that decide how much memory a network method takes, as advice. Empty for any other method.
std::string smallerNetworkAdvice(const Method& method);

/// Throws InputError if the methods, fitted together, pass that limit or one of their own.
void checkFits(const Methods& methods, const ModelSettings& settings, const FitSize& size);

}  // namespace credence
