#pragma once

#include <QObject>
#include <stop_token>

#include "core/base/basics.h"

namespace credence {

/// Runs one job at a time off the window's thread. A new job cancels the last.
class Background final : public QObject {
    Q_OBJECT
public:
    /// What is left to do on the window's thread.
    using Finish = std::function<void()>;

    ~Background() override { cancel(); }

    /// The job must own whatever it uses, since it may outlive this object.
    void run(const std::function<Finish()>& job);
    void cancel() { std::exchange(stop_, {}).request_stop(); }

signals:
    /// The job or its finish threw.
    void failed(const QString& message);

private:
    std::stop_source stop_;
};

}  // namespace credence
