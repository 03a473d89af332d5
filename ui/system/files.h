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

/// Reads UTF-8, or what a byte-order mark says, a megabyte at a time. Throws InputError if the file is missing or
/// binary.
class TextPieces {
public:
    explicit TextPieces(const std::string& path);

    /// As UTF-8; empty at the end.
    std::string next();
    bool isDamaged() const { return decoder_.hasError(); }
    /// As far as is known: a pipe's size grows as it is read.
    std::size_t bytes() const { return std::max<std::size_t>(file_.size(), read_); }

private:
    std::string name_;
    QFile file_;
    QStringDecoder decoder_;
    std::size_t read_ = 0;
};

/// The whole of it. Throws InputError also if it is too large.
TextFile readTextFile(const std::string& path, std::size_t maxBytes = std::size_t{256} * 1024 * 1024);

/// Throws InputError if they are one file, by whatever name or link.
void refuseToOverwrite(const std::string& output, const std::string& input);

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
