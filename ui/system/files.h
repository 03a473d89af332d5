#pragma once

#include <QFile>
#include <QStringDecoder>

#include "core/base/basics.h"

namespace credence {

// Paths are UTF-8.

struct TextFile {
    std::string text;      ///< UTF-8.
    bool damaged = false;  ///< Whether some bytes were invalid and have been replaced.
};

/// Turns a file's bytes into UTF-8, piece by piece. Everything throws InputError.
class TextDecoder {
public:
    /// Without an `encoding`, the bytes are UTF-8 or what a byte-order mark says, and invalid ones are replaced. With
    /// one, they are an error. So is a binary file.
    TextDecoder(const std::string& path, std::string encoding);

    std::string decode(QByteArrayView bytes);
    bool isDamaged() const { return decoder_.hasError(); }

private:
    std::string name_;
    std::string encoding_;
    QStringDecoder decoder_;
    QString heldBack_;
};

/// Reads a file a megabyte at a time. Throws InputError if it is missing, and as TextDecoder does.
class TextPieces {
public:
    explicit TextPieces(const std::string& path, const std::string& encoding = {});

    /// As UTF-8; empty at the end.
    std::string next();

private:
    QFile file_;
    TextDecoder decoder_;
};

inline constexpr std::size_t maxTableBytes = std::size_t{256} * 1024 * 1024;

/// Throws InputError if the file is missing or too large.
QByteArray readBytes(const std::string& path, std::size_t maxBytes = maxTableBytes);
/// The bytes of that file as text. Throws InputError as TextDecoder does.
TextFile decodedText(QByteArrayView bytes, const std::string& path, const std::string& encoding = {});

/// The whole of it. Throws InputError also if it is too large.
TextFile readTextFile(const std::string& path, std::size_t maxBytes = maxTableBytes);

/// Throws InputError if they are one file, by whatever name or link.
void refuseToOverwrite(const std::string& output, const std::string& input);

/// Throws InputError if a Python script of that name would import itself in place of a package that it needs.
void refuseToShadowPackage(const std::string& path);

/// Replaces the file whole or not at all. Throws InputError with the system's reason.
void writeAtomically(const std::string& path, std::string_view bytes);
/// The same with the pieces that `produce` gives to its argument. If that throws, nothing is replaced.
void writeInPieces(const std::string& path,
                   const std::function<void(const std::function<void(std::string_view)>&)>& produce);

std::string fileNameOf(const std::string& path);
/// In lower case, without the dot.
std::string extensionOf(const std::string& path);

/// Compressed, and in Base64, so that any text field can hold it.
std::string packed(std::string_view bytes);

/// Throws InputError if it is damaged, or would unpack to more than `limit` bytes.
std::string unpacked(std::string_view text, std::size_t limit);

}  // namespace credence
