#include "core/io/files.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace credence {
namespace {
constexpr qint64 maxBytes = qint64{256} * 1024 * 1024;
}

TextFile readTextFile(const std::string& path) {
    const std::string name = inQuotes(fileNameOf(path));
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(fmt::format("Cannot open {}: {}.", name, file.errorString().toStdString()));
    }
    // A pipe has no size, so the limit is checked again while reading.
    QByteArray bytes;
    while (std::max<qint64>(file.size(), bytes.size()) <= maxBytes) {
        const QByteArray more = file.read(1 << 20);
        if (more.isEmpty()) {
            break;
        }
        bytes += more;
    }
    if (std::max<qint64>(file.size(), bytes.size()) > maxBytes) {
        throw InputError(name + " is larger than the limit of 256 MB.");
    }

    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString text = decoder(bytes);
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

}  // namespace credence
