#include "ui/document/scene_store.h"

#include <QDir>
#include <QStandardPaths>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/lesson_file.h"
#include "core/labs/course.h"
#include "core/labs/editing.h"
#include "ui/document/figure_scene.h"

namespace credence {

bool isSceneFile(const std::string& path) {
    return extensionOf(path) == sceneExtension;
}

bool holdsSaved(const std::string& path) {
    return isSceneFile(path) || extensionOf(path) == "svg" || (extensionOf(path) == "png" && !stampOf(path).empty());
}

Saved loadSaved(const std::string& path) {
    const TextFile file = isSceneFile(path) ? readTextFile(path) : TextFile{stampOf(path)};
    try {
        if (file.damaged) {
            throw InputError("it is not UTF-8. Save it as UTF-8.");
        }
        if (!isSceneFile(path)) {
            return sceneFromStamp(file.text);
        }
        return isLessonText(file.text) ? Saved(checkedLesson(file.text)) : Saved(sceneFromText(file.text, completed));
    } catch (const InputError& error) {
        throw InputError("Cannot open " + inQuotes(fileNameOf(path)) + ": " + error.what());
    }
}

Scene loadScene(const std::string& path) {
    const Saved saved = loadSaved(path);
    return std::holds_alternative<Scene>(saved) ? std::get<Scene>(saved) : std::get<Lesson>(saved).steps.front().scene;
}

void saveScene(const Scene& scene, const std::string& path) {
    writeAtomically(path, sceneToText(withPanelsStated(scene)));
}

void saveLesson(Lesson lesson, const std::string& path) {
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        try {
            checkStep(lesson.steps[i]);
        } catch (const InputError& error) {
            throw InputError("Step " + std::to_string(i + 1) + " would not open again. " + error.what());
        }
        lesson.steps[i].scene = withPanelsStated(lesson.steps[i].scene);
    }
    writeAtomically(path, lessonToText(lesson));
}

QString stateFolder() {
    QString folder = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
    QDir().mkpath(folder);
    return folder;
}

Scene lastScene(const Lab& lab) {
    try {
        const Scene scene = loadScene(stateFolder().toStdString() + "/" + lab.info().name + "." + sceneExtension);
        return scene.lab == lab.info().name && !pendingTrigger(scene) ? scene : newScene(lab);
    } catch (const Error&) {
        return newScene(lab);
    }
}

void rememberScene(const Scene& scene, const QString& folder) {
    writeAtomically(folder.toStdString() + "/" + scene.lab + "." + sceneExtension, sceneToText(scene));
}

}  // namespace credence
