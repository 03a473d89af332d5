#include "app/commands.h"

namespace credence {
namespace {

/// Qt chatters as it starts, and aborts when it finds no display; this says only what to do then.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type != QtFatalMsg) {
        return;
    }
    std::fputs("credence: There is no display to open the window on. 'credence export' writes images without one.\n",
               stderr);
    std::_Exit(2);
}

}  // namespace

std::unique_ptr<QApplication> startApplication() {
    static std::string name = "credence";
    static std::array<char*, 2> argv{name.data(), nullptr};
    static int argc = 1;
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    auto application = std::make_unique<QApplication>(argc, argv.data());
    qInstallMessageHandler(usual);
    QApplication::setDesktopFileName("credence");
    return application;
}

}  // namespace credence
