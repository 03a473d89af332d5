#include "app/commands.h"
#include "app/target.h"
#include "ui/shell/main_window.h"
#include "ui/system/scene_store.h"

namespace credence {

void windowCommand(const Arguments& arguments) {
    const auto describesScene = [](const auto& option) { return option.first != "theme" && option.first != "threads"; };
    std::optional<Target> target;
    if (!arguments.words.empty() || std::ranges::any_of(arguments.options, describesScene)) {
        target.emplace(arguments);
    }
    const Theme* theme = arguments.has("theme") ? &findTheme(*arguments.value("theme")) : nullptr;

    const auto application = startApplication();

    // With options that change its scene, a step opens in the full lab.
    const bool asLesson = target && target->lesson && std::ranges::none_of(arguments.options, describesScene);
    // A lab's name alone opens that lab as the user left it.
    const bool asLab = target && !arguments.words.empty() && asciiLower(arguments.words.front()) == target->scene.lab &&
                       std::ranges::none_of(arguments.options, describesScene);
    MainWindow window(target && !asLesson && !asLab ? std::optional(target->scene) : std::nullopt);
    if (asLab) {
        window.document().switchLab(findLab(target->scene.lab));
    } else if (asLesson && target->lessonName.empty()) {
        window.session().open(*target->lesson, target->step);
        window.files().noteLessonFile(QString::fromStdString(target->savedPath));
    } else if (asLesson) {
        window.session().openBuiltIn(target->lessonName, target->step);
    }
    if (theme != nullptr) {
        window.setTheme(*theme);
    }
    if (target) {
        for (const std::string& path :
             concatenated(arguments.words, arguments.values("data"), arguments.values("test"))) {
            window.files().protect(path);
        }
        if (!target->tableFile.empty()) {
            window.files().rememberTable(target->tableFile, arguments.typedRules());
        }
        target->printWarnings();
        if (!target->warnings.empty()) {
            emit window.document().noticed(QString::fromStdString(joined(target->warnings, " ")));
        }
        if (!arguments.words.empty() && !target->lesson && isSceneFile(arguments.words.front())) {
            window.files().sceneFiles().tie(QString::fromStdString(arguments.words.front()));
        }
    }
    window.show();
    QApplication::exec();
}

}  // namespace credence
