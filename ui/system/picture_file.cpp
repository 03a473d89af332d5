#include "ui/system/picture_file.h"

#include <QBuffer>
#include <QDirIterator>
#include <QImageReader>

#include <quazip.h>
#include <quazipfile.h>

#include "core/base/cancellation.h"
#include "core/data/pictures/array_archive.h"
#include "core/data/pictures/png_header.h"
#include "core/data/toy_classes.h"
#include "ui/system/files.h"

namespace credence {
namespace {

QString bundledPath(std::string_view name) {
    return QString::fromStdString(fmt::format(":/data/{}.npz", name));
}

LoadedData loadArchive(const QString& path) {
    const std::string name = fileNameOf(path.toStdString());
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(fmt::format("Cannot read {}: {}.", inQuotes(name), file.errorString().toStdString()));
    }
    QuaZip zip(&file);
    if (!zip.open(QuaZip::mdUnzip)) {
        throw InputError(fmt::format("Cannot use {}: it is damaged, or was not saved by numpy.savez.", inQuotes(name)));
    }
    std::optional<QuaZipFile> member;
    ArchivedFile::Reader read = [&](std::span<std::uint8_t> into) -> std::size_t {
        QuaZipFile& part = member.value();
        const qint64 count = part.read(reinterpret_cast<char*>(into.data()), std::ssize(into));
        // The checksum is compared on closing.
        if (part.isOpen() && part.atEnd()) {
            part.close();
        }
        return part.getZipError() == UNZ_OK ? std::max<qint64>(count, 0) : 0;
    };
    return readArrayArchive(name,
                            transformed(zip.getFileInfoList64(), [&](const QuaZipFileInfo64& info) -> ArchivedFile {
                                const auto open = [&, part = info.name] {
                                    member.reset();
                                    zip.setCurrentFile(part);
                                    member.emplace(&zip).open(QIODevice::ReadOnly);
                                    return read;
                                };
                                return {info.name.toStdString(), static_cast<double>(info.uncompressedSize), open};
                            }));
}

/// A strip at a time, so that a large picture is never held twice.
template <typename Sample>
void addImage(PictureShrinker& shrinker, const QImage& image, QImage::Format rgba) {
    constexpr int stripRows = 64;
    for (int top = 0; top < image.height(); top += stripRows) {
        const QImage strip =
            image.copy(0, top, image.width(), std::min(stripRows, image.height() - top)).convertToFormat(rgba);
        shrinker.addRows(
            std::span(reinterpret_cast<const Sample*>(strip.constBits()), strip.sizeInBytes() / sizeof(Sample)));
    }
}

DecodedPicture decodePicture(const std::string& path, int longest) {
    // Qt's own limit is less than the largest picture takes, at eight bytes to a pixel.
    [[maybe_unused]] static const bool hasRoom = [] {
        QImageReader::setAllocationLimit(8 * maxDecodedPixels / 1'000'000);
        return true;
    }();
    constexpr std::size_t largestFile = std::size_t{1} << 30U;
    QByteArray bytes = readBytes(path, largestFile);
    const std::optional<PngHeader> png = readPngHeader({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(!png);
    checkPixelCount(fileNameOf(path), reader.size().width(), reader.size().height());
    const QImage image = reader.read();
    if (image.isNull()) {
        throw InputError(fmt::format("Cannot read the image {}: {}.", inQuotes(fileNameOf(path)),
                                     reader.errorString().toStdString()));
    }
    PictureShrinker shrinker(image.width(), image.height(), longest);
    if (png && png->bitDepth == 16) {
        addImage<std::uint16_t>(shrinker, image, QImage::Format_RGBA64);
    } else {
        addImage<std::uint8_t>(shrinker, image, QImage::Format_RGBA8888);
    }
    return shrinker.finish(png ? png->orientation : 1);
}

}  // namespace

bool isPictureFile(const std::string& path) {
    const std::string extension = extensionOf(path);
    return extension == "png" || extension == "jpg" || extension == "jpeg";
}

Pixels readPicture(const std::string& path, int longest) {
    return decodePicture(path, longest).pixels;
}

Dataset loadPicture(const std::string& path) {
    return scribblingOn(readPicture(path, maxPictureSide), fileNameOf(path));
}

bool isPictureSet(const std::string& path) {
    return extensionOf(path) == "npz" || QFileInfo(QString::fromStdString(path)).isDir();
}

LoadedData loadPictureSet(const std::string& path) {
    const QString place = QString::fromStdString(path);
    return QFileInfo(place).isDir() ? readPictureFolder(listPictures(path)) : loadArchive(place);
}

PictureFolder listPictures(const std::string& path) {
    const QFileInfo given(QDir(QString::fromStdString(path)).absolutePath());
    const QDir root(given.isDir() ? given.filePath() : given.path());
    std::vector<std::string> paths;
    if (given.isFile()) {
        paths.push_back(given.fileName().toStdString());
    }
    for (QDirIterator files(given.filePath(), QDir::Files | QDir::Hidden,
                            QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         files.hasNext();) {
        throwIfCancelled();
        paths.push_back(root.relativeFilePath(files.next()).toStdString());
        if (paths.size() > 2 * maxPictures) {
            throw InputError(fmt::format("{} holds too many files: the limit is {}.",
                                         inQuotes(given.fileName().toStdString()), counted(maxPictures, "image")),
                             ErrorCode::PastLimit);
        }
    }
    std::ranges::sort(paths);
    const auto decode = [paths, folder = root.path().toStdString()](std::size_t file) {
        try {
            return decodePicture(folder + "/" + paths[file], maxClassifiedSide);
        } catch (const InputError&) {
            return DecodedPicture();
        }
    };
    return {given.fileName().toStdString(), paths, decode};
}

std::string packedPictures(std::string_view name) {
    QFile file(bundledPath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

void offerBundledPictures() {
    for (const std::string_view name : packedPictureSets) {
        offerPictures(std::string(name), [name] { return *loadArchive(bundledPath(name)).data.pictures; });
    }
}

}  // namespace credence
