#include "ui/system/scene_store.h"

#include <QDir>
#include <QImageReader>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QXmlStreamReader>

#include "core/course/course.h"
#include "core/course/lesson_file.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "ui/system/formula_picture.h"

namespace credence {

namespace {

/// Readers of PNG and XML refuse longer texts than about twice this.
constexpr std::size_t maxStampBytes = 4'000'000;
constexpr std::size_t maxStampedSceneBytes = 64'000'000;

/// A formula is better shown as its source than with letters missing.
Lesson soundLesson(const std::string& text) {
    Lesson lesson = checkedLesson(text, unpackedOutlines);
    std::erase_if(lesson.pictures, [](const auto& entry) { return lacksLetters(entry.second); });
    return lesson;
}

}  // namespace

std::string stampFor(const Scene& scene) {
    // A cell takes three bytes at the least.
    if (scene.data && 3 * scene.data->size() * (scene.data->inputs.size() + 1) > maxStampedSceneBytes) {
        return "";
    }
    if (scene.data && scene.data->pictures && scene[param::dataset] == customData &&
        2 * scene.data->pictures->values.size() > maxStampedSceneBytes) {
        return "";
    }
    const std::string text = sceneToText(withPanelsStated(scene));
    const std::string stamp = text.size() <= maxStampedSceneBytes ? packed(text) : "";
    return stamp.size() <= maxStampBytes ? stamp : "";
}

std::string stampOf(const std::string& path) {
    if (extensionOf(path) == "png") {
        return QImageReader(QString::fromStdString(path)).text(stampKey).toStdString();
    }
    QXmlStreamReader reader(QByteArray::fromStdString(readTextFile(path).text));
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement &&
            reader.attributes().value("id") == QLatin1String(stampKey)) {
            return reader.readElementText().toStdString();
        }
    }
    return {};
}

Scene sceneFromStamp(const std::string& stamp) {
    refuseIf(stamp.empty(), "it carries no scene. Only figures that Credence exported with their scene reopen.");
    return sceneFromText(unpacked(stamp, maxStampedSceneBytes), completed);
}

bool isSceneFile(const std::string& path) {
    return extensionOf(path) == sceneExtension;
}

bool holdsSaved(const std::string& path) {
    return isSceneFile(path) || extensionOf(path) == "svg" || (extensionOf(path) == "png" && !stampOf(path).empty());
}

void refuseToReplaceLesson(const std::string& path, const std::string& what) {
    QFile file(QString::fromStdString(path));
    if (!isSceneFile(path) || !file.open(QIODevice::ReadOnly)) {
        return;
    }
    // By its first lines, since a lesson with a fault in it does not parse, and is still its author's work.
    static const QRegularExpression step(R"(^\s*\[\[\s*step\s*\]\])", QRegularExpression::MultilineOption);
    static const QRegularExpression sheet("^homework = true", QRegularExpression::MultilineOption);
    const QString start = QString::fromUtf8(file.read(1 << 20));
    if (start.contains(step) && !start.contains(sheet)) {
        throw InputError(fmt::format("{} is a lesson, and {} would replace it. Choose another name.",
                                     inQuotes(fileNameOf(path)), what));
    }
}

Saved loadSaved(const std::string& path) {
    const TextFile file = isSceneFile(path) ? readTextFile(path, maxSceneBytes) : TextFile{stampOf(path)};
    try {
        refuseIf(file.damaged, "it is not UTF-8. Save it as UTF-8.");
        if (!isSceneFile(path)) {
            return sceneFromStamp(file.text);
        }
        return isLessonText(file.text) ? Saved(soundLesson(file.text)) : Saved(sceneFromText(file.text, completed));
    } catch (const InputError& error) {
        throw InputError("Cannot open " + inQuotes(fileNameOf(path)) + ": " + error.what(), error.code);
    }
}

Scene loadScene(const std::string& path) {
    const Saved saved = loadSaved(path);
    return std::holds_alternative<Scene>(saved) ? std::get<Scene>(saved) : std::get<Lesson>(saved).steps.front().scene;
}

Lesson loadLesson(const std::string& path) {
    const Saved saved = isSceneFile(path) ? loadSaved(path) : Saved();
    refuseIf(!std::holds_alternative<Lesson>(saved), inQuotes(fileNameOf(path)) + " is not a lesson.");
    return std::get<Lesson>(saved);
}

void saveScene(const Scene& scene, const std::string& path) {
    writeAtomically(path, sceneToText(withPanelsStated(scene)));
}

void saveLesson(Lesson lesson, const std::string& path) {
    writeAtomically(path, savedText(std::move(lesson)));
}

QString stateFolder() {
    QString folder = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
    QDir().mkpath(folder);
    return folder;
}

QString statePath(const std::string& lab) {
    return stateFolder() + QString::fromStdString("/" + lab + "." + sceneExtension);
}

bool isHeavy(const QString& path) {
    return QFileInfo(path).size() > 1'000'000;
}

Scene lastScene(const Lab& lab) {
    try {
        const Scene scene = isHeavy(statePath(lab.name)) ? newScene(lab) : loadScene(statePath(lab.name).toStdString());
        return scene.lab == lab.name && !pendingTrigger(scene) ? scene : newScene(lab);
    } catch (const Error&) {
        return newScene(lab);
    }
}

void rememberScene(const Scene& scene, const QString& folder) {
    writeAtomically(folder.toStdString() + "/" + scene.lab + "." + sceneExtension, sceneToText(scene));
}

}  // namespace credence
