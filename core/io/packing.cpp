#include "core/io/packing.h"

#include <QByteArray>
#include <QtEndian>

#include <zlib.h>

#include "core/base/error.h"

namespace credence {

std::string packed(std::string_view bytes) {
    return qCompress(QByteArrayView(bytes).toByteArray()).toBase64().toStdString();
}

// qUncompress would grow its buffer without limit, so zlib gets one of the stated size.
std::string unpacked(std::string_view text, std::size_t limit) {
    constexpr int headerSize = 4;
    const QByteArray source = QByteArray::fromBase64(QByteArrayView(text).toByteArray());
    uLongf size = source.size() > headerSize ? qFromBigEndian<quint32>(source.constData()) : 0;
    std::string bytes(size <= limit ? size : 0, '\0');
    if (bytes.empty() || uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                    reinterpret_cast<const Bytef*>(source.constData() + headerSize),
                                    source.size() - headerSize) != Z_OK) {
        throw InputError("the packed text is damaged or too large.");
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace credence
