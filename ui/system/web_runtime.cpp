#include "ui/system/web_runtime.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>

#include "core/base/cancellation.h"
#include "ui/system/files.h"

namespace credence {
namespace {

/// The first of these that exists, from the program's own folder; or empty.
QString besideProgram(std::initializer_list<const char*> paths) {
    for (const char* path : paths) {
        if (const QFileInfo file(QCoreApplication::applicationDirPath() + "/" + path); file.isFile()) {
            return file.absoluteFilePath();
        }
    }
    return {};
}

QString runtimePath() {
    return besideProgram({"web/runtime.html", "../web/runtime.html", "../share/credence/runtime.html"});
}

void buildRuntime() {
    const QString script =
        besideProgram({"CMakeCache.txt"}).isEmpty() ? QString() : besideProgram({"../run", "../../run"});
    refuseIf(script.isEmpty(),
             "This copy of Credence has no web runtime. Run ./run web in its source before installing it.");
    QProcess process;
    process.setStandardInputFile(QProcess::nullDevice());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(script, {"web"});
    QByteArray said;
    for (bool ended = false; !ended;) {
        ended = process.waitForFinished(200) || process.state() == QProcess::NotRunning;
        const QByteArray more = process.readAll();
        std::fputs(more.constData(), stderr);
        said += more;
        throwIfCancelled();
    }
    if (!hasWebRuntime()) {
        throw InputError("./run web could not build the web runtime: " +
                         said.trimmed().split('\n').last().toStdString());
    }
}

}  // namespace

bool hasWebRuntime() {
    return !runtimePath().isEmpty();
}

std::string webEmbedder() {
    return readTextFile(QFileInfo(runtimePath()).path().toStdString() + "/embedder.js").text;
}

std::string webRuntime() {
    if (!hasWebRuntime()) {
        buildRuntime();
    }
    return readTextFile(runtimePath().toStdString()).text;
}

}  // namespace credence
