#include "ui/system/lesson_assets.h"

#include <QBuffer>
#include <QDir>
#include <QImageReader>

#include "core/course/markup.h"
#include "ui/system/files.h"
#include "ui/system/formula_picture.h"

namespace credence {

std::string lessonImageFrom(const std::string& path) {
    QImageReader reader(QString::fromStdString(path));
    reader.setAutoTransform(true);
    const QByteArray format = reader.format();
    const QImage image = format == "png" || format == "jpeg" ? reader.read() : QImage();
    if (image.isNull()) {
        throw InputError(inQuotes(fileNameOf(path)) + " is not a PNG or JPEG that can be read.");
    }
    return lessonImageOf(image, format);
}

std::string lessonImageOf(QImage image, const QByteArray& format) {
    constexpr int side = longestImageSide;
    if (std::max(image.width(), image.height()) > side) {
        image = image.scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    }
    // The pixels alone, without the scene and data that an exported figure carries.
    image = image.convertToFormat(QImage::Format_ARGB32);
    QBuffer buffer;
    QImage(image.constBits(), image.width(), image.height(), image.format())
        .save(&buffer, format.constData(), format == "png" ? -1 : 88);
    return buffer.data().toBase64().toStdString();
}

std::vector<AssetFault> completeAssets(Lesson& lesson, const std::string& path) {
    std::vector<AssetFault> faults;
    const QDir folder(QFileInfo(QString::fromStdString(path)).canonicalPath());
    for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
        for (const std::string& name : imagesOf(lesson.steps[step])) {
            const QString file = QFileInfo(folder.filePath(QString::fromStdString(name))).canonicalFilePath();
            try {
                if (!path.empty() && !lesson.images.contains(name) && file.startsWith(folder.path() + "/")) {
                    lesson.images.emplace(name, lessonImageFrom(file.toStdString()));
                }
            } catch (const InputError& error) {
                faults.push_back({step, error.what()});
            }
        }
    }
    return concatenated(faults, completeMaths(lesson));
}

}  // namespace credence
