#include "ui/system/pdf_pages.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include "core/base/cancellation.h"
#include "ui/system/files.h"
#include "ui/system/lesson_assets.h"

namespace credence {
namespace {

/// Its standard output; nothing if it failed.
std::optional<QByteArray> outputOfPoppler(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    refuseIf(!process.waitForStarted(), "Importing a PDF needs Poppler's programs. Install the package poppler-utils.");
    while (!process.waitForFinished(100) && process.state() != QProcess::NotRunning) {
        throwIfCancelled();
    }
    const bool succeeded = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return succeeded ? std::optional(process.readAllStandardOutput()) : std::nullopt;
}

}  // namespace

std::vector<PdfPage> pagesOfPdf(const std::string& path) {
    const QString file = QFileInfo(QString::fromStdString(path)).absoluteFilePath();
    const std::string name = inQuotes(fileNameOf(path));
    const std::string damaged = "Cannot import " + name + ": it is damaged, has a password, or is not a PDF.";
    const std::optional<QByteArray> text =
        outputOfPoppler("pdftotext", {"-l", QString::number(maxSteps + 1), file, "-"});
    refuseIf(!text, damaged, ErrorCode::File);
    const QList<QByteArray> texts = text->split('\f');
    refuseIf(std::cmp_greater(texts.size() - 1, maxSteps),
             fmt::format("Cannot import {}: the limit of a lesson is {}.", name, counted(maxSteps, "step")),
             ErrorCode::PastLimit);

    const QTemporaryDir folder;
    const bool isDrawn = folder.isValid() && outputOfPoppler("pdftoppm", {"-png", "-cropbox", "-scale-to",
                                                                          QString::number(longestImageSide), file,
                                                                          folder.filePath("page")});
    const QFileInfoList images = isDrawn ? QDir(folder.path()).entryInfoList(QDir::Files, QDir::Name) : QFileInfoList();
    refuseIf(images.isEmpty(), damaged, ErrorCode::File);
    std::vector<PdfPage> pages;
    pages.reserve(images.size());
    for (const QFileInfo& image : images) {
        pages.push_back({readBytes(image.filePath().toStdString()).toBase64().toStdString(),
                         texts.value(std::ssize(pages)).trimmed().split('\n').front().toStdString()});
    }
    return pages;
}

}  // namespace credence
