#include "ui/system/files.h"

#include <QByteArray>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>
#include <QtEndian>
#include <filesystem>

#include <zlib.h>

namespace credence {

void refuseToOverwrite(const std::string& output, const std::string& input) {
    if (std::error_code missing; std::filesystem::equivalent(output, input, missing)) {
        throw InputError(fmt::format("Writing {} would overwrite the input {}. Choose another name.",
                                     inQuotes(fileNameOf(output)), inQuotes(fileNameOf(input))));
    }
}

TextFile readTextFile(const std::string& path, std::size_t maxBytes) {
    const std::string name = inQuotes(fileNameOf(path));
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(fmt::format("Cannot open {}: {}.", name, file.errorString().toStdString()));
    }
    // A pipe has no size, so the limit is checked again while reading.
    QByteArray bytes;
    while (std::max<std::size_t>(file.size(), bytes.size()) <= maxBytes) {
        const QByteArray more = file.read(1 << 20);
        if (more.isEmpty()) {
            break;
        }
        bytes += more;
    }
    if (std::max<std::size_t>(file.size(), bytes.size()) > maxBytes) {
        throw InputError(fmt::format("{} is larger than the limit of {} MB.", name, withThousands(maxBytes >> 20)));
    }

    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString text = decoder(std::exchange(bytes, {}));
    if (text.contains(QChar::Null)) {
        throw InputError(name + " is not a text file. Save a table as .xlsx, or as CSV in UTF-8.");
    }
    return {.text = text.toStdString(), .damaged = decoder.hasError()};
}

void writeAtomically(const std::string& path, std::string_view bytes) {
    QSaveFile file(QString::fromStdString(path));
    // Unbuffered, because Qt 6.4's commit() replaces the old file even if its last flush fails.
    bool writing = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    // A full disk first cuts a write short, and only the next one gives the cause.
    while (writing && file.pos() < std::ssize(bytes)) {
        const QByteArrayView rest = QByteArrayView(bytes).sliced(file.pos());
        writing = file.write(rest.data(), rest.size()) > 0;
    }
    if (!writing || !file.commit()) {
        throw InputError(
            fmt::format("Cannot write {}: {}.", inQuotes(fileNameOf(path)), file.errorString().toStdString()));
    }
}

std::string fileNameOf(const std::string& path) {
    const QString name = QFileInfo(QString::fromStdString(path)).fileName();
    return name.isEmpty() ? path : name.toStdString();
}

std::string extensionOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
}

std::string packed(std::string_view bytes) {
    return qCompress(QByteArrayView(bytes).toByteArray()).toBase64().toStdString();
}

// qUncompress would grow its buffer without limit, so zlib gets one of the stated size.
std::string unpacked(std::string_view text, std::size_t limit) {
    constexpr int headerSize = 4;
    const QByteArray source = QByteArray::fromBase64(QByteArrayView(text).toByteArray());
    uLongf size = source.size() > headerSize ? qFromBigEndian<quint32>(source.constData()) : 0;
    std::string bytes(size <= limit ? size : 0, '\0');
    refuseIf(bytes.empty() || uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                         reinterpret_cast<const Bytef*>(source.constData() + headerSize),
                                         source.size() - headerSize) != Z_OK,
             "the packed text is damaged or too large.");
    bytes.resize(size);
    return bytes;
}

}  // namespace credence
