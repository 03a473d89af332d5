#pragma once

#include "core/page/page_layout.h"
#include "core/page/theme.h"
#include "ui/web/bridge/page_views.h"

namespace credence {

/// A lesson's handout, whose blocks the script lays out and whose plots are painted here.
class PrintedLesson {
public:
    explicit PrintedLesson(Lesson lesson) : lesson_(std::move(lesson)) {}

    web::HandoutOutline outline() const;
    web::HandoutStep add(std::size_t index, ComputedStep computed);
    void paint(std::size_t panel) const;
    /// Of the steps so far. `figures` has a PNG in Base64 for each block with plots, in the order of the handout.
    std::string notebook(const std::vector<std::string>& figures) const;

private:
    web::PrintedBlock viewOf(const PrintBlock& block, const Report& report);

    Lesson lesson_;
    std::vector<PrintedStep> steps_;
    std::vector<std::pair<Panel, PanelPlace>> panels_;
};

}  // namespace credence
