#include "ui/web/bridge/handout.h"

#include "core/course/notebook.h"
#include "ui/web/bridge/host_canvas.h"
#include "ui/web/bridge/page.h"

namespace credence {

web::HandoutOutline PrintedLesson::outline() const {
    return {.title = lesson_.title,
            .stepCount = lesson_.steps.size(),
            .asksName = lesson_.homework,
            .glossary = lesson_.terms.empty() ? std::nullopt : std::optional(glossaryOf(lesson_))};
}

web::HandoutStep PrintedLesson::add(std::size_t index, ComputedStep computed) {
    const PrintedStep& step = steps_.emplace_back(lesson_, index, fmt::format("{}.", index + 1), std::move(computed));
    const auto view = [&](const PrintBlock& block) { return viewOf(block, step.report()); };
    return {.inPlace = transformed(step.inPlace(), view), .amongAnswers = transformed(step.amongAnswers(), view)};
}

web::PrintedBlock PrintedLesson::viewOf(const PrintBlock& block, const Report& report) {
    const Theme& theme = allThemes().front();
    constexpr double magnification = PrintedStep::labelSize / plainLabelSize;
    const Size size{std::round(block.figureWidth(block.figureHeight) / magnification),
                    std::round(block.figureHeight / magnification)};
    web::PrintedBlock view{.kind = block.kind,
                           .words = block.words,
                           .formula = formulaViewOf(lesson_, block.formula, report, theme),
                           .figureSize = {size.width, size.height},
                           .magnification = magnification,
                           .settings = block.settings,
                           .lineCount = block.lineCount};
    const std::vector<Panel> panels = transformed(block.panels, &Panel::onPaper);
    const std::vector<PanelPlace> places =
        layOutPage(panels, size, HostCanvas::styleOf(theme), {.fixed = true, .least = 1});
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Rect& area = places[i].area;
        view.panels.push_back({.number = panels_.size(),
                               .area = {area.left, area.top, area.width, area.height},
                               .description = panels[i].description});
        panels_.emplace_back(panels[i], places[i]);
    }
    return view;
}

std::string PrintedLesson::notebook(const std::vector<std::string>& figures) const {
    std::size_t next = 0;
    return notebookText(lesson_, steps_, [&](const PrintBlock& /*block*/) { return figures.at(next++); });
}

void PrintedLesson::paint(std::size_t panel) const {
    const auto& [shown, place] = panels_.at(panel);
    paintOnPaper(shown, place.area.size(), place.style);
}

}  // namespace credence
