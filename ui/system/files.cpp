#include "ui/system/files.h"

#include <QByteArray>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>
#include <QtEndian>
#include <filesystem>

#include <zlib.h>

#include "core/base/option_names.h"

namespace credence {
namespace {

constexpr qsizetype pieceBytes = 1 << 20;

void openToRead(QFile& file, const std::string& path) {
    file.setFileName(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(
            fmt::format("Cannot open {}: {}.", inQuotes(fileNameOf(path)), file.errorString().toStdString()),
            ErrorCode::File);
    }
}

}  // namespace

void refuseToOverwrite(const std::string& output, const std::string& input) {
    if (std::error_code missing; std::filesystem::equivalent(output, input, missing)) {
        throw InputError(fmt::format("Writing {} would overwrite the input {}. Choose another name.",
                                     inQuotes(fileNameOf(output)), inQuotes(fileNameOf(input))),
                         ErrorCode::File);
    }
}

void refuseToShadowPackage(const std::string& path) {
    for (const std::string& package : splitList("arviz,collections,math,matplotlib,numpy,pymc,random,statistics")) {
        if (fileNameOf(path) == package + ".py") {
            throw InputError(
                fmt::format("Python would import {0}.py in place of the package {0}. Choose another name.", package),
                ErrorCode::File);
        }
    }
}

TextDecoder::TextDecoder(const std::string& path, std::string encoding)
    : name_(inQuotes(fileNameOf(path))), encoding_(std::move(encoding)) {
    if (encoding_.empty()) {
        return;
    }
    decoder_ = QStringDecoder(encoding_.c_str());
    if (!decoder_.isValid()) {
        throw InputError(worded("[--encoding] must be a name such as windows-1252, shift_jis or utf-16le, not {}.",
                                inQuotes(encoding_)),
                         ErrorCode::File);
    }
}

std::string TextDecoder::decode(QByteArrayView bytes) {
    if (!decoder_.isValid()) {
        decoder_ = QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    }
    QString text = std::exchange(heldBack_, {}) + QString(decoder_(bytes));
    if (text.contains(QChar::Null)) {
        throw InputError(
            name_ + worded(" is not a text file. Save a table as .xlsx or as CSV in UTF-8, or name its [--encoding]."),
            ErrorCode::File);
    }
    if (!encoding_.empty() && decoder_.hasError()) {
        throw InputError(worded("{} is not valid {}. Give another [--encoding].", name_, encoding_), ErrorCode::File);
    }
    // Half of a surrogate pair has no UTF-8, so a piece never ends with one.
    if (!text.isEmpty() && text.back().isHighSurrogate()) {
        heldBack_ = text.back();
        text.chop(1);
    }
    return text.toStdString();
}

TextPieces::TextPieces(const std::string& path, const std::string& encoding) : decoder_(path, encoding) {
    openToRead(file_, path);
}

std::string TextPieces::next() {
    for (QByteArray bytes; !(bytes = file_.read(pieceBytes)).isEmpty();) {
        if (std::string text = decoder_.decode(bytes); !text.empty()) {
            return text;
        }
    }
    return {};
}

QByteArray readBytes(const std::string& path, std::size_t maxBytes) {
    QFile file;
    openToRead(file, path);
    QByteArray bytes;
    // A pipe has no size until it has been read.
    const auto fits = [&] { return std::cmp_less_equal(std::max<qint64>(file.size(), bytes.size()), maxBytes); };
    for (QByteArray piece; fits() && !(piece = file.read(pieceBytes)).isEmpty();) {
        bytes += piece;
    }
    if (!fits()) {
        throw InputError(fmt::format("{} is larger than the limit of {} MB.", inQuotes(fileNameOf(path)),
                                     withThousands(maxBytes >> 20)),
                         ErrorCode::PastLimit);
    }
    return bytes;
}

TextFile decodedText(QByteArrayView bytes, const std::string& path, const std::string& encoding) {
    TextDecoder decoder(path, encoding);
    std::string text;
    text.reserve(bytes.size());
    for (qsizetype at = 0; at < bytes.size(); at += pieceBytes) {
        text += decoder.decode(bytes.sliced(at, std::min(pieceBytes, bytes.size() - at)));
    }
    return {.text = std::move(text), .damaged = decoder.isDamaged()};
}

TextFile readTextFile(const std::string& path, std::size_t maxBytes) {
    return decodedText(readBytes(path, maxBytes), path);
}

void writeInPieces(const std::string& path,
                   const std::function<void(const std::function<void(std::string_view)>&)>& produce) {
    QSaveFile file(QString::fromStdString(path));
    const auto check = [&](bool done) {
        if (!done) {
            throw InputError(
                fmt::format("Cannot write {}: {}.", inQuotes(fileNameOf(path)), file.errorString().toStdString()),
                ErrorCode::File);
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
             "the packed text is damaged or too large.", ErrorCode::File);
    bytes.resize(size);
    return bytes;
}

}  // namespace credence
