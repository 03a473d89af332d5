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

TextPieces::TextPieces(const std::string& path)
    : name_(inQuotes(fileNameOf(path))), file_(QString::fromStdString(path)) {
    if (!file_.open(QIODevice::ReadOnly)) {
        throw InputError(fmt::format("Cannot open {}: {}.", name_, file_.errorString().toStdString()));
    }
}

std::string TextPieces::next() {
    for (QByteArray bytes; !(bytes = file_.read(1 << 20)).isEmpty();) {
        if (std::exchange(read_, read_ + bytes.size()) == 0) {
            decoder_ = QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
        }
        QString text = decoder_(bytes);
        if (text.contains(QChar::Null)) {
            throw InputError(name_ + " is not a text file. Save a table as .xlsx, or as CSV in UTF-8.");
        }
        // Half of a surrogate pair has no UTF-8, so a piece never ends with one.
        if (!text.isEmpty() && text.back().isHighSurrogate()) {
            text += QString(decoder_(file_.read(2)));
        }
        if (!text.isEmpty()) {
            return text.toStdString();
        }
    }
    return {};
}

TextFile readTextFile(const std::string& path, std::size_t maxBytes) {
    TextPieces pieces(path);
    std::string text;
    for (std::string piece; pieces.bytes() <= maxBytes && !(piece = pieces.next()).empty();) {
        text += piece;
    }
    if (pieces.bytes() > maxBytes) {
        throw InputError(fmt::format("{} is larger than the limit of {} MB.", inQuotes(fileNameOf(path)),
                                     withThousands(maxBytes >> 20)));
    }
    return {.text = std::move(text), .damaged = pieces.isDamaged()};
}

void writeInPieces(const std::string& path,
                   const std::function<void(const std::function<void(std::string_view)>&)>& produce) {
    QSaveFile file(QString::fromStdString(path));
    const auto check = [&](bool done) {
        if (!done) {
            throw InputError(
                fmt::format("Cannot write {}: {}.", inQuotes(fileNameOf(path)), file.errorString().toStdString()));
        }
    };
    // Unbuffered, because Qt 6.4's commit() replaces the old file even if its last flush fails.
    check(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    produce([&](std::string_view rest) {
        // A full disk first cuts a write short, and only the next one gives the cause.
        while (!rest.empty()) {
            const QByteArrayView bytes(rest);
            const qint64 written = file.write(bytes.data(), bytes.size());
            check(written > 0);
            rest.remove_prefix(written);
        }
    });
    check(file.commit());
}

void writeAtomically(const std::string& path, std::string_view bytes) {
    writeInPieces(path, [bytes](const auto& write) { write(bytes); });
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
