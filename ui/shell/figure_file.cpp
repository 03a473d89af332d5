#include "ui/shell/figure_file.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/report_csv.h"

namespace credence {
namespace {

using Encoder = std::string (*)(const Figure&);

const std::map<std::string, Encoder>& encoders() {
    static const std::map<std::string, Encoder> byExtension{
        {"png", [](const Figure& figure) { return figure.png().toStdString(); }},
        {"svg", [](const Figure& figure) { return figure.svg().toStdString(); }},
        {"pdf", [](const Figure& figure) { return figure.pdf().toStdString(); }},
        {"csv", [](const Figure& figure) { return panelsToCsv(figure.panels); }},
    };
    return byExtension;
}

}  // namespace

void checkFigureExtension(const std::string& path) {
    if (!encoders().contains(extensionOf(path))) {
        throw InputError("Cannot export " + inQuotes(fileNameOf(path)) +
                         ": the name must end in .png, .svg, .pdf, .csv or .credence.");
    }
}

void writeFigure(const Figure& figure, const std::string& path) {
    checkFigureExtension(path);
    writeAtomically(path, encoders().at(extensionOf(path))(figure));
}

}  // namespace credence
