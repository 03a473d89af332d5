#include "ui/document/figure_scene.h"

#include <QImageReader>
#include <QXmlStreamReader>

#include "core/base/error.h"
#include "core/io/files.h"
#include "core/io/packing.h"
#include "core/io/scene_file.h"
#include "core/labs/editing.h"

namespace credence {

namespace {

/// Readers of PNG and XML refuse longer texts than about twice this.
constexpr std::size_t maxStampBytes = 4'000'000;
constexpr std::size_t maxStampedSceneBytes = 64'000'000;

}  // namespace

std::string stampFor(const Scene& scene) {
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
    if (stamp.empty()) {
        throw InputError("it carries no scene. Only figures that Credence exported with their scene reopen.");
    }
    return sceneFromText(unpacked(stamp, maxStampedSceneBytes), completed);
}

}  // namespace credence
