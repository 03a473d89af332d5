#include "ui/document/background.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include "core/base/cancellation.h"
#include "core/base/parallel.h"

namespace credence {

void Background::run(const std::function<Finish()>& job) {
    cancel();
    auto* watcher = new QFutureWatcher<Finish>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, stop = stop_.get_token()] {
        watcher->deleteLater();
        try {
            if (!stop.stop_requested()) {
                watcher->result()();
            }
        } catch (const Error& error) {
            emit failed(QString::fromUtf8(error.what()));
        }
    });
    watcher->setFuture(QtConcurrent::run([job, stop = stop_.get_token()]() -> Finish {
        const CancellationScope scope(stop);
        flushDenormals();
        try {
            return job();
        } catch (const Cancelled&) {
            return {};
        } catch (const std::exception& error) {
            return [message = std::string(error.what())] { throw InputError(message); };
        }
    }));
}

}  // namespace credence
