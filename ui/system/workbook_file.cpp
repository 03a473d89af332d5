#include "ui/system/workbook_file.h"

#include <QFile>
#include <QStringEncoder>
#include <QXmlStreamReader>

#include <quazip.h>
#include <quazipfile.h>

#include "core/base/cancellation.h"

namespace credence {
namespace {

void openWorkbook(QuaZip& zip) {
    if (QFile file(zip.getZipName()); !file.open(QIODevice::ReadOnly)) {
        throw InputError(file.errorString().toStdString() + ".");
    }
    if (!zip.open(QuaZip::mdUnzip)) {
        refuseWorkbook(WorkbookFault::NotAnArchive);
    }
    // The unpacker stops at each part's stated size, so a false one gains nothing.
    double total = 0;
    for (const QuaZipFileInfo64& part : zip.getFileInfoList64()) {
        total += static_cast<double>(part.uncompressedSize);
    }
    if (total > maxWorkbookBytes) {
        refuseWorkbook(WorkbookFault::TooLarge);
    }
}

void readXml(QXmlStreamReader& reader, const XmlHandler& handler) {
    QStringEncoder encoder(QStringEncoder::Utf8);
    // Into a string that is used again, since a sheet has millions of short texts.
    const auto assign = [&](std::string& to, QStringView from) {
        to.resize(encoder.requiredSpace(from.size()));
        to.resize(encoder.appendToBuffer(to.data(), from) - to.data());
    };
    XmlElement element;
    QString content;
    std::string text;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::DTD) {
            reader.raiseError();
        } else if (reader.isCharacters()) {
            content += reader.text();
        } else if (reader.isStartElement()) {
            throwIfCancelled();
            content.resize(0);
            assign(element.name, reader.name());
            element.attributes.clear();
            for (const QXmlStreamAttribute& attribute : reader.attributes()) {
                auto& [name, value] = element.attributes.emplace_back();
                assign(name, attribute.name());
                assign(value, attribute.value());
            }
            handler.start(element);
        } else if (reader.isEndElement()) {
            assign(element.name, reader.name());
            assign(text, content);
            content.resize(0);
            handler.end(element.name, text);
        }
    }
}

}  // namespace

WorkbookParts workbookPartsAt(const std::string& path) {
    return [zip = std::make_shared<QuaZip>(QString::fromStdString(path))](const std::string& part,
                                                                          const XmlHandler& handler) {
        if (!zip->isOpen()) {
            openWorkbook(*zip);
        }
        if (!zip->setCurrentFile(QString::fromStdString(part), QuaZip::csInsensitive)) {
            return;
        }
        QuaZipFile file(zip.get());
        file.open(QIODevice::ReadOnly);
        QXmlStreamReader reader(&file);
        readXml(reader, handler);
        file.close();
        if (reader.hasError() || file.getZipError() != UNZ_OK) {
            refuseWorkbook(WorkbookFault::DamagedPart, part);
        }
    };
}

}  // namespace credence
