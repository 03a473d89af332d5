#pragma once

#include <stop_token>

namespace credence {

/// Unwinds a computation that nobody waits for any more. Not a std::exception, so error handlers let it pass.
///
/// In `Outer{{a, b}, mayThrow()}`, GCC 12 destroys a and b twice if the last member throws. Write `Inner{a, b}` there.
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

}  // namespace credence
