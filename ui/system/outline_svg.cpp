#include <QHash>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>

#include "ui/system/formula_picture.h"

namespace credence {

std::string outlinesOnly(const std::string& svg) {
    static const QStringList elements{"svg", "g", "path", "rect", "defs", "use"};
    static const QStringList attributes{"viewBox", "id", "d", "x", "y", "width", "height", "transform"};
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    QByteArray clean;
    QXmlStreamWriter writer(&clean);
    QHash<QString, QXmlStreamAttributes> letters;
    int depth = 0;
    while (!reader.atEnd()) {
        reader.readNext();
        const QXmlStreamAttributes given = reader.attributes();
        if (reader.isEndElement()) {
            writer.writeEndElement();
            --depth;
        } else if (reader.isDTD() || depth > 32 || static_cast<std::size_t>(clean.size()) > maxOutlineBytes ||
                   (reader.isStartElement() && !elements.contains(reader.name()))) {
            reader.raiseError();
        } else if (!reader.isStartElement()) {
            continue;
        } else if (reader.name() == u"defs") {
            for (; reader.readNextStartElement(); reader.skipCurrentElement()) {
                letters["#" + reader.attributes().value("id").toString()] = reader.attributes();
            }
        } else if (reader.name() == u"use") {
            // Each use of a letter gets its own copy, so that no reference is left to follow.
            // A letter in a smaller size is a scaled use of the larger.
            const QXmlStreamAttributes letter = letters.value(given.value("xlink:href").toString());
            const QXmlStreamAttributes outline = letters.value(letter.value("xlink:href").toString(), letter);
            writer.writeEmptyElement("path");
            writer.writeAttribute("transform", QString("translate(%1 %2) %3")
                                                   .arg(given.value("x"), given.value("y"), letter.value("transform"))
                                                   .trimmed());
            writer.writeAttribute("d", outline.value("d").toString());
            reader.skipCurrentElement();
        } else {
            ++depth;
            writer.writeStartElement(reader.name().toString());
            for (const QXmlStreamAttribute& attribute : given) {
                if (attributes.contains(attribute.name())) {
                    writer.writeAttribute(attribute.name().toString(), attribute.value().toString());
                }
            }
        }
    }
    refuseIf(reader.hasError(), "a formula's image may hold only outlines, and at most 2 MB of them.");
    return clean.toStdString();
}

}  // namespace credence
