#include "core/base/cancellation.h"

namespace credence {
namespace {
thread_local std::stop_token activeToken;
}

CancellationScope::CancellationScope(std::stop_token token) : outer_(std::exchange(activeToken, std::move(token))) {}

CancellationScope::~CancellationScope() {
    activeToken = std::move(outer_);
}

std::stop_token CancellationScope::current() {
    return activeToken;
}

void throwIfCancelled() {
    if (activeToken.stop_requested()) {
        throw Cancelled{};
    }
}

}  // namespace credence
