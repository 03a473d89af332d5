#include <QBuffer>

#include "core/course/notebook.h"
#include "ui/plot/figure.h"
#include "ui/publish/production.h"

namespace credence {
namespace {

class NotebookFile final : public Production {
public:
    NotebookFile(Lesson lesson, const Theme& theme) : lesson_(std::move(lesson)), theme_(theme) {}

    int pieceCount() const override { return static_cast<int>(lesson_.steps.size()); }

    void compute(int piece) override {
        steps_.emplace_back(lesson_, piece, fmt::format("{}.", piece + 1), ComputedStep::of(lesson_, piece));
        append(warnings, steps_.back().report().notices);
    }

    void paint(int piece) override {
        if (piece + 1 == pieceCount()) {
            text_ = notebookText(lesson_, steps_, std::bind_front(&NotebookFile::encodedFigure, this));
        }
    }

    std::string finish() override { return text_; }

private:
    std::string encodedFigure(const PrintBlock& block) const {
        const Figure figure{.panels = block.panels,
                            .theme = &theme_,
                            .size = {block.figureWidth(block.figureHeight), block.figureHeight},
                            .pixelRatio = 1.5,
                            .labelSize = PrintedStep::labelSize};
        QBuffer png;
        figure.image().save(&png, "PNG");
        return png.data().toBase64().toStdString();
    }

    Lesson lesson_;
    const Theme& theme_;
    std::vector<PrintedStep> steps_;
    std::string text_;
};

}  // namespace

std::shared_ptr<Production> notebookProduction(Lesson lesson, const Theme& theme) {
    return std::make_shared<NotebookFile>(std::move(lesson), theme);
}

}  // namespace credence
