#include "core/io/outline_svg.h"

#include <QXmlStreamReader>
#include <QXmlStreamWriter>

#include "core/base/error.h"

namespace credence {

std::string outlinesOnly(const std::string& svg) {
    static const QStringList elements{"svg", "g", "path", "rect"};
    static const QStringList attributes{"viewBox", "id", "d", "x", "y", "width", "height", "transform"};
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    QByteArray clean;
    QXmlStreamWriter writer(&clean);
    int depth = 0;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isDTD() || (reader.isStartElement() && (!elements.contains(reader.name()) || ++depth > 32))) {
            reader.raiseError();
        } else if (reader.isStartElement()) {
            writer.writeStartElement(reader.name().toString());
            for (const QXmlStreamAttribute& attribute : reader.attributes()) {
                if (attributes.contains(attribute.name())) {
                    writer.writeAttribute(attribute.name().toString(), attribute.value().toString());
                }
            }
        } else if (reader.isEndElement()) {
            writer.writeEndElement();
            --depth;
        }
    }
    if (reader.hasError()) {
        throw InputError("a formula's picture may hold only outlines.");
    }
    return clean.toStdString();
}

}  // namespace credence
