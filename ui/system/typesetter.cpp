#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "core/course/markup.h"
#include "ui/system/formula_picture.h"

namespace credence {

namespace {

constexpr auto texPreamble = R"(\documentclass{article}
\usepackage{amsmath,amssymb,bm}
\newcommand{\term}[2]{\special{dvisvgm:raw <g id='term#1'>}{#2}\special{dvisvgm:raw </g>}}
)";

void runTexProgram(const QString& name, const QStringList& arguments, const QString& folder) {
    const QString program = QStandardPaths::findExecutable(name);
    if (program.isEmpty()) {
        throw TexIsMissing(
            "Typesetting needs latex and dvisvgm. On Debian or Ubuntu, install texlive-latex-base and dvisvgm; "
            "elsewhere, TeX Live, MacTeX or MiKTeX. Reading a lesson needs neither.");
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("openin_any", "p");  // a formula from someone else's lesson may not read the user's files
    environment.insert("openout_any", "p");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, arguments);
    if (!process.waitForFinished(15'000)) {
        process.kill();
        process.waitForFinished();
        throw InputError("TeX did not finish this formula within 15 seconds.");
    }
    if (process.exitCode() != 0 || process.exitStatus() != QProcess::NormalExit) {
        const QString output = QString::fromUtf8(process.readAll());
        const auto complaint =
            QRegularExpression(R"(^! (.*)\n(?:.*?(\\[A-Za-z]+) *$)?)", QRegularExpression::MultilineOption)
                .match(output);
        const QString words =
            complaint.hasMatch() ? complaint.captured(1) + " " + complaint.captured(2) : output.right(120);
        throw InputError("TeX cannot set this formula: " + words.simplified().toStdString());
    }
}

}  // namespace

std::string typeset(const std::string& formula, const std::string& macros) {
    checkedTerms(formula);
    checkTexIsHarmless(macros + "\n" + formula);
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        throw InputError("Cannot make a folder to typeset in: " + folder.errorString().toStdString() + ".");
    }
    writeAtomically(folder.filePath("formula.tex").toStdString(),
                    texPreamble + macros + "\n" + R"(\begin{document}\shipout\vbox to 0pt{\vss\hbox{$\displaystyle )" +
                        typesetSource(formula) + "\n$}}\\end{document}\n");
    runTexProgram("latex", {"-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "formula.tex"},
                  folder.path());

    runTexProgram("dvisvgm",
                  {"--no-fonts", "--exact-bbox", "--precision=2", "--no-specials=ps,pdf,html", "--cache=none",
                   "--output=formula.svg", "formula.dvi"},
                  folder.path());
    return packed(outlinesOnly(readTextFile(folder.filePath("formula.svg").toStdString()).text));
}

}  // namespace credence
