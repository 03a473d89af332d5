#include <QApplication>

#include "commands.h"
#include "core/base/text.h"
#include "target.h"
#include "ui/document/scene_store.h"
#include "ui/shell/main_window.h"

namespace credence {
namespace {

/// Qt aborts when it finds no display; this says what to do instead.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type != QtFatalMsg) {
        return;
    }
    std::fputs("credence: There is no display to open the window on. 'credence export' writes pictures without one.\n",
               stderr);
    std::_Exit(2);
}

}  // namespace

void windowCommand(const Arguments& arguments) {
    const auto describesScene = [](const auto& option) { return option.first != "theme" && option.first != "threads"; };
    std::optional<Target> target;
    if (!arguments.words.empty() || std::ranges::any_of(arguments.options, describesScene)) {
        target.emplace(arguments);
    }
    const Theme* theme = arguments.has("theme") ? &findTheme(*arguments.value("theme")) : nullptr;

    std::string name = "credence";
    std::array<char*, 2> argv{name.data(), nullptr};
    int argc = 1;
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    const QApplication application(argc, argv.data());
    qInstallMessageHandler(usual);

    MainWindow window(target ? std::optional(target->scene) : std::nullopt);
    if (theme != nullptr) {
        window.setTheme(*theme);
    }
    if (target) {
        target->printWarnings();
        emit window.document().noticed(QString::fromStdString(joined(target->warnings, " ")));
        if (!arguments.words.empty() && isSceneFile(arguments.words.front())) {
            window.files().rememberPath(target->scene.lab, QString::fromStdString(arguments.words.front()));
        }
    }
    window.show();
    QApplication::exec();
}

}  // namespace credence
