#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

#include "core/base/cancellation.h"

namespace credence {
namespace {
std::atomic<int> threadCount{std::max(1, static_cast<int>(std::thread::hardware_concurrency()))};
thread_local bool insideTask = false;
}  // namespace

void setThreadCount(int count) {
    threadCount = std::max(1, count);
}

void parallelFor(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& task) {
    std::atomic<std::ptrdiff_t> next{0};
    std::exception_ptr failure;
    std::mutex failureMutex;
    const auto work = [&, token = CancellationScope::current()] {
        const CancellationScope scope(token);
        const bool wasInside = std::exchange(insideTask, true);
        try {
            for (auto index = next++; index < count; index = next++) {
                throwIfCancelled();
                task(index);
            }
        } catch (...) {
            next = count;
            const std::scoped_lock lock(failureMutex);
            failure = std::current_exception();
        }
        insideTask = wasInside;
    };
    {
        // New threads inherit the caller's floating-point mode.
        std::vector<std::jthread> helpers;
        const std::ptrdiff_t threads = insideTask ? 1 : std::min<std::ptrdiff_t>(threadCount, count);
        for (std::ptrdiff_t i = 1; i < threads; ++i) {
            helpers.emplace_back(work);
        }
        work();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void parallelBlocks(std::ptrdiff_t size, std::ptrdiff_t blockSize,
                    const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& task) {
    parallelFor((size + blockSize - 1) / blockSize,
                [&](std::ptrdiff_t block) { task(block * blockSize, std::min(blockSize, size - block * blockSize)); });
}

void flushDenormals() {
#ifdef __SSE2__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
}

}  // namespace credence
