#pragma once

#include <chrono>
#include <stop_token>

#include "core/base/basics.h"

namespace credence {

/// Unwinds a computation that nobody waits for any more. Not a std::exception, so error handlers let it pass.
struct Cancelled {};

/// While it lives, throwIfCancelled() on this thread answers to `token`.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token token);
    ~CancellationScope();
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;

    static std::stop_token current();

private:
    std::stop_token outer_;
};

/// Long loops call this between blocks of work.
void throwIfCancelled();

using Clock = std::chrono::steady_clock;
/// Whatever depends on the time is told it, so that any event loop, or a test, can drive it.
using Moment = Clock::time_point;

}  // namespace credence
