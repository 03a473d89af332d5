#include "ui/system/picture_file.h"

#include <QImageReader>
#include <QPainter>

#include "core/data/toy_classes.h"
#include "ui/system/files.h"

namespace credence {

bool isPictureFile(const std::string& path) {
    const std::string extension = extensionOf(path);
    return extension == "png" || extension == "jpg" || extension == "jpeg";
}

Dataset loadPicture(const std::string& path) {
    const std::string name = inQuotes(fileNameOf(path));
    QImageReader reader(QString::fromStdString(path));
    reader.setAutoTransform(true);
    reader.setDecideFormatFromContent(true);
    if (qint64{reader.size().width()} * reader.size().height() > 50'000'000) {
        throw InputError(name + " has more than the limit of 50 million pixels. Shrink it first.");
    }
    QImage image = reader.read();
    if (image.isNull()) {
        throw InputError("Cannot read the picture " + name + ": " + reader.errorString().toStdString() + ".");
    }
    const QSize size =
        image.size().scaled(image.size().boundedTo({maxPictureSide, maxPictureSide}), Qt::KeepAspectRatio);
    if (std::min(size.width(), size.height()) < 4) {
        throw InputError(name + " is too small or too narrow to segment.");
    }
    image = image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QImage flat(size, QImage::Format_RGB888);
    flat.fill(Qt::white);
    QPainter(&flat).drawImage(flat.rect(), image);

    Dataset data = blankPlane({});
    data.source = fileNameOf(path);
    data.picture.width = size.width();
    for (int row = 0; row < size.height(); ++row) {
        std::copy_n(flat.constScanLine(row), 3 * size.width(), std::back_inserter(data.picture.rgb));
    }
    data.frame = frameAround(data);
    return data;
}

}  // namespace credence
