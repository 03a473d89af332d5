#include "ui/system/lesson_assets.h"

#include <QBuffer>
#include <QDir>
#include <QImageReader>

#include "core/course/markup.h"
#include "ui/system/files.h"
#include "ui/system/formula_picture.h"

namespace credence {

std::string lessonImageFrom(const std::string& path) {
    constexpr int side = 1600;
    QImageReader reader(QString::fromStdString(path));
    reader.setAutoTransform(true);
    const QByteArray format = reader.format();
    QImage image = format == "png" || format == "jpeg" ? reader.read() : QImage();
    if (image.isNull()) {
        throw InputError(inQuotes(fileNameOf(path)) + " is not a PNG or JPEG that can be read.");
    }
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
    struct Wanted {
        std::size_t step;
        std::string formula;
        std::string picture;
        std::string fault;
    };
    std::vector<Wanted> wanted;
    std::vector<AssetFault> faults;
    const QDir folder(QFileInfo(QString::fromStdString(path)).canonicalPath());
    for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
        for (const std::string& formula : mathsOf(lesson.steps[step])) {
            if (lesson.pictureOf(formula) == nullptr && std::ranges::count(wanted, formula, &Wanted::formula) == 0) {
                wanted.push_back({step, formula});
            }
        }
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
    for (Wanted& maths : wanted) {
        try {
            maths.picture = typeset(maths.formula, lesson.macros);
        } catch (const InputError& error) {
            maths.fault = "In " + inQuotes(replaced(maths.formula, "\\textstyle ", "")) + ": " + error.what();
        }
        if (maths.fault.empty()) {
            lesson.pictures[lesson.pictureKey(maths.formula)] = maths.picture;
        } else if (std::ranges::count(faults, maths.fault, &AssetFault::why) == 0) {
            faults.push_back({maths.step, maths.fault});
        }
    }
    return faults;
}

}  // namespace credence
