#pragma once

#include <cstdio>

#include "app/linux/process.h"

namespace credence {

/// One line on standard error that is rewritten and at last rubbed out; nothing unless that is a terminal.
class TerminalProgress {
public:
    explicit TerminalProgress(const char* work) : work_(work) {}
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress() {
        if (terminal_) {
            std::fputs("\r\033[K", stderr);
        }
    }

    void operator()(double share) const {
        if (terminal_) {
            fmt::print(stderr, "\r{}: {:3.0f}%", work_, 100 * share);
        }
    }

private:
    const char* work_;
    bool terminal_ = errorsGoToTerminal();
};

}  // namespace credence
