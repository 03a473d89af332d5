#include "ui/maths/mathjax.h"

#include <QFile>
#include <QProcess>
#include <QThreadPool>
#include <future>

#include "core/base/json.h"
#include "core/base/typesetting.h"

namespace credence {
namespace {

/// The first line of its input is the typesetter's script. Each further line is a request, and gets a line in answer.
/// It ends when its input does.
constexpr auto nodeProgram = R"(
let typeset;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (typeset) process.stdout.write(typeset(line) + "\n");
  else typeset = new Function(JSON.parse(line) + "; return credenceMaths.typeset;")();
});)";

/// Keeps one Node.js process. A QProcess must stay on one thread, so every request goes to a thread of its own.
class TypesetterThread {
public:
    TypesetterThread() {
        pool_.setMaxThreadCount(1);
        pool_.setExpiryTimeout(-1);
    }

    std::string answer(const std::string& request) {
        const auto task = std::make_shared<std::packaged_task<std::string()>>([&] { return answerHere(request); });
        std::future<std::string> result = task->get_future();
        pool_.start([task] { (*task)(); });
        return result.get();
    }

private:
    void start() {
        node_ = std::make_unique<QProcess>();
        node_->setStandardErrorFile(QProcess::nullDevice());
        node_->start(QFile::exists(CREDENCE_NODE) ? CREDENCE_NODE : "node", {"--eval", nodeProgram});
        refuseIf(!node_->waitForStarted(), "Typesetting new maths needs Node.js. Install the package nodejs.");
        node_->write(QByteArray::fromStdString(Json(typesetterScript()).dump() + "\n"));
    }

    std::string answerHere(const std::string& request) {
        constexpr int patienceInMilliseconds = 30'000;
        if (!node_ || node_->state() != QProcess::Running) {
            start();
        }
        node_->write(QByteArray::fromStdString(request + "\n"));
        while (!node_->canReadLine()) {
            if (!node_->waitForReadyRead(patienceInMilliseconds)) {
                node_->kill();
                node_->waitForFinished();
                throw InputError("The typesetter did not finish this maths.");
            }
        }
        return node_->readLine().toStdString();
    }

    QThreadPool pool_;
    std::unique_ptr<QProcess> node_;
};

}  // namespace

void useMathJax() {
    setTypesetter([](const std::string& request) {
        // It is never destroyed, since that would be done on another thread, and after the application has gone.
        static auto* const thread = new TypesetterThread;
        return thread->answer(request);
    });
}

std::string typesetterScript() {
    QFile file(":/typesetter.js");
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

}  // namespace credence
