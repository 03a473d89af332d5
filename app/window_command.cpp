#include "application.h"
#include "commands.h"
#include "core/base/text.h"
#include "target.h"
#include "ui/document/scene_store.h"
#include "ui/shell/main_window.h"

namespace credence {

void windowCommand(const Arguments& arguments) {
    const auto describesScene = [](const auto& option) { return option.first != "theme" && option.first != "threads"; };
    std::optional<Target> target;
    if (!arguments.words.empty() || std::ranges::any_of(arguments.options, describesScene)) {
        target.emplace(arguments);
    }
    const Theme* theme = arguments.has("theme") ? &findTheme(*arguments.value("theme")) : nullptr;

    const auto application = startApplication();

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
