#include "ui/publish/figure_preview.h"

#include "core/engine/editing.h"
#include "core/engine/pipeline.h"

namespace credence {

bool FigurePreview::follow(const std::string& slot, const FigureTexts& texts) {
    Scene wanted = original_;
    wanted.view.focus = slot.empty() ? wanted.view.focus : slot;
    const FigureTexts before = figureTextsOf(original_);
    const bool asShown = texts == before && !original_.view.figure.hasMultiples();
    wanted = asShown ? wanted : edited(wanted, SetView{withOnlyFigureTexts(wanted, texts)});
    if (std::exchange(scene_, wanted) != wanted) {
        work_.cancel();
        fault_.clear();
        computing_ = !asShown;
        if (asShown) {
            panels_ =
                filtered(originalPanels_, [&](const Panel& panel) { return slot.empty() || panel.slot() == slot; });
        } else {
            work_.run([this, wanted]() -> Background::Finish {
                return [this, panels = Pipeline(wanted).finalReport().panels] {
                    panels_ = panels;
                    finish({});
                };
            });
        }
    }
    refuseIf(!fault_.empty(), fault_.c_str());
    if (!computing_ && !asShown) {
        // What the scene came with may name layers of its other panels.
        FigureTexts typed = texts;
        std::erase_if(typed, [&](const auto& entry) { return std::ranges::count(before, entry) > 0; });
        checkLayerNames(typed, panels_);
    }
    return !computing_;
}

void FigurePreview::finish(const std::string& fault) {
    fault_ = fault;
    computing_ = false;
    emit computed();
}

}  // namespace credence
