#include "core/course/notebook.h"

#include "core/course/glossary.h"
#include "core/course/markup.h"
#include "core/course/spans.h"

namespace credence {
namespace {

/// Jupyter shows HTML and loads images. The author's text may ask for neither.
std::string inertMarkdown(std::string_view markdown) {
    std::string inert;
    for (const Span& span : spansOf(markdown)) {
        const std::string whole(span.whole);
        if (span.kind == Span::Kind::Code) {
            inert += whole;
        } else {
            const std::string withoutDollars = replaced(replaced(whole, "\\$", "$"), "$", "\\$");
            inert += replaced(replaced(withoutDollars, "<", "&lt;"), "![", "!&#91;");
        }
    }
    return inert;
}

/// On one line, and without the sign that could open an HTML tag.
std::string inertLatex(const std::string& latex) {
    return replaced(replaced(std::string(trimmed(latex)), "<", "\\lt "), "\n", " ");
}

class NotebookCells {
public:
    explicit NotebookCells(const Lesson& lesson) : lesson_(lesson) {}

    void addMarkdown(const std::string& markdown) { markdown_ += markdown + "\n\n"; }

    void addBlock(const PrintBlock& block, const Report& report, const FigureEncoder& encode) {
        addWords(block.words);
        if (!block.formula.empty()) {
            const std::string latex = withValues(block.formula, [&](const Reading& value) {
                const auto found = report.readings.find(value.expression);
                return found == report.readings.end() ? "?" : value.format(found->second);
            });
            addMarkdown("$$" + inertLatex(typesetSource(latex)) + "$$");
        }
        if (!block.panels.empty()) {
            addMarkdown(imageLink(block.panels.front().description, encode(block)));
            addMarkdown(inertMarkdown(block.settings));
        }
    }

    void endCell() {
        if (!trimmed(markdown_).empty()) {
            Json& cell = addCell("markdown", std::string(trimmed(markdown_)));
            if (!attachments_.is_null()) {
                cell["attachments"] = attachments_;
            }
        }
        markdown_.clear();
        attachments_ = Json();
    }

    Json cells = Json::array();

private:
    Json& addCell(const char* type, const std::string& source) {
        cells.push_back({{"id", fmt::format("cell-{}", cells.size() + 1)},
                         {"cell_type", type},
                         {"metadata", Json::object()},
                         {"source", source}});
        return cells.back();
    }

    std::string imageLink(std::string description, const std::string& base64) {
        const bool isJpeg = base64.starts_with('/');
        const std::string name = fmt::format("figure-{}.{}", ++imageCount_, isJpeg ? "jpg" : "png");
        attachments_[name][isJpeg ? "image/jpeg" : "image/png"] = base64;
        std::erase_if(description,
                      [](char letter) { return std::string_view("[]<>$\\\n").find(letter) != std::string_view::npos; });
        return fmt::format("![{}](attachment:{})", description, name);
    }

    void addInset(const Inset& inset) {
        switch (inset.kind) {
            case Inset::Kind::Inline:
                markdown_ += "$" + inertLatex(inset.latex) + "$";
                break;
            case Inset::Kind::Displayed:
                markdown_ += "$$" + inertLatex(inset.latex) + "$$";
                break;
            case Inset::Kind::Picture:
                markdown_ += imageLink(inset.text, lesson_.images.at(inset.detail));
                break;
            case Inset::Kind::Term:
                markdown_ += inertMarkdown(inset.text);
                break;
            case Inset::Kind::Listing:
                endCell();
                addCell("code", inset.text).update({{"execution_count", nullptr}, {"outputs", Json::array()}});
                break;
        }
    }

    void addWords(const RichText& words) {
        std::string_view rest = words.markdown;
        for (std::size_t number = 0; number < words.insets.size(); ++number) {
            const std::string mark = fmt::format("{}{}{}", RichText::opening, number, RichText::closing);
            const std::size_t at = rest.find(mark);
            markdown_ += inertMarkdown(rest.substr(0, at));
            addInset(words.insets[number]);
            rest.remove_prefix(at + mark.size());
        }
        addMarkdown(inertMarkdown(rest));
    }

    const Lesson& lesson_;
    std::string markdown_;  // of the cell that is being written
    Json attachments_;
    int imageCount_ = 0;
};

}  // namespace

std::string notebookText(const Lesson& lesson, const std::vector<PrintedStep>& steps, const FigureEncoder& encode) {
    NotebookCells notebook(lesson);
    notebook.addMarkdown("# " + inertMarkdown(lesson.title));
    // Jupyter's MathJax has neither \bm nor the coloured terms of a formula.
    notebook.addMarkdown(R"($\newcommand{\bm}[1]{\boldsymbol{#1}}\newcommand{\term}[2]{#2})" +
                         inertLatex(lesson.macros) + "$");
    const auto addSteps = [&](std::vector<PrintBlock> (PrintedStep::*blocksOf)() const) {
        for (const PrintedStep& step : steps) {
            notebook.endCell();
            for (const PrintBlock& block : (step.*blocksOf)()) {
                notebook.addBlock(block, step.report(), encode);
            }
        }
        notebook.endCell();
    };
    addSteps(&PrintedStep::inPlace);
    if (!lesson.homework && !lesson.questions().empty()) {
        notebook.addMarkdown("## Answers");
        addSteps(&PrintedStep::amongAnswers);
    }
    notebook.addMarkdown(lesson.terms.empty() ? "" : "## Glossary");
    for (const GlossaryTerm& term : lesson.terms) {
        notebook.addMarkdown("- " + inertMarkdown(replaced(definitionOf(term), "\n", " ")));
    }
    notebook.endCell();
    const Json kernel{{"name", "python3"}, {"display_name", "Python 3"}, {"language", "python"}};
    return jsonText({{"cells", notebook.cells},
                     {"metadata", {{"kernelspec", kernel}, {"language_info", {{"name", "python"}}}}},
                     {"nbformat", 4},
                     {"nbformat_minor", 5}});
}

}  // namespace credence
