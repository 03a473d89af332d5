#include "ui/document/scene_store.h"

#include <QDir>
#include <QStandardPaths>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/labs/editing.h"

namespace credence {
namespace {

QString stateFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
}

std::string statePath(const std::string& lab) {
    return stateFolder().toStdString() + "/" + lab + "." + sceneExtension;
}

}  // namespace

bool isSceneFile(const std::string& path) {
    return extensionOf(path) == sceneExtension;
}

Scene loadScene(const std::string& path) {
    const TextFile file = readTextFile(path);
    try {
        if (file.damaged) {
            throw InputError("it is not UTF-8. Save it as UTF-8.");
        }
        return completed(sceneFromText(file.text));
    } catch (const InputError& error) {
        throw InputError("Cannot open " + inQuotes(fileNameOf(path)) + ": " + error.what());
    }
}

void saveScene(const Scene& scene, const std::string& path) {
    writeAtomically(path, sceneToText(withPanelsStated(scene)));
}

Scene lastScene(const Lab& lab) {
    try {
        const Scene scene = loadScene(statePath(lab.info().name));
        return scene.lab == lab.info().name && !pendingTrigger(scene) ? scene : newScene(lab);
    } catch (const Error&) {
        return newScene(lab);
    }
}

void rememberScene(const Scene& scene) {
    QDir().mkpath(stateFolder());
    writeAtomically(statePath(scene.lab), sceneToText(scene));
}

}  // namespace credence
