#include "ui/system/workbook_parts.h"

#include <QDir>
#include <QFile>
#include <QUrl>

#include <quazip.h>
#include <quazipfile.h>

#include "core/base/cancellation.h"

namespace credence {

WorkbookParts::WorkbookParts(const std::string& path) : zip_(std::make_unique<QuaZip>(QString::fromStdString(path))) {
    if (QFile file(zip_->getZipName()); !file.open(QIODevice::ReadOnly)) {
        throw InputError(file.errorString().toStdString() + ".");
    }
    refuseIf(!zip_->open(QuaZip::mdUnzip),
             "it is damaged, has a password, or is not an .xlsx workbook. Save it again as .xlsx or CSV.");
    // The unpacker stops at each part's stated size, so a false one gains nothing.
    double total = 0;
    for (const QuaZipFileInfo64& part : zip_->getFileInfoList64()) {
        total += static_cast<double>(part.uncompressedSize);
    }
    refuseIf(total > maxBytes, "it unpacks to more than the limit of 256 MB.", ErrorCode::PastLimit);
}

WorkbookParts::~WorkbookParts() = default;

void WorkbookParts::read(const QString& part, const std::function<void(QXmlStreamReader&)>& visit) {
    if (!zip_->setCurrentFile(part, QuaZip::csInsensitive)) {
        return;
    }
    QuaZipFile file(zip_.get());
    file.open(QIODevice::ReadOnly);
    QXmlStreamReader reader(&file);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::DTD) {
            reader.raiseError();
        }
        if (reader.isStartElement()) {
            throwIfCancelled();
            visit(reader);
        }
    }
    file.close();
    if (reader.hasError() || file.getZipError() != UNZ_OK) {
        throw InputError("its part " + part.toStdString() + " is damaged.");
    }
}

std::vector<WorkbookParts::Link> WorkbookParts::linksOf(const QString& part) {
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    std::vector<Link> links;
    read(folder + "_rels/" + part.mid(folder.size()) + ".rels", [&](const QXmlStreamReader& element) {
        const QXmlStreamAttributes attributes = element.attributes();
        const QString target = QUrl::fromPercentEncoding(attributes.value("Target").toUtf8()).replace('\\', '/');
        links.push_back({attributes.value("Id").toString(), attributes.value("Type").toString().section('/', -1),
                         QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)});
    });
    return links;
}

}  // namespace credence
