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

private:
    web::PrintedBlock viewOf(const PrintBlock& block, const Report& report);

    Lesson lesson_;
    std::vector<std::pair<Panel, PanelPlace>> panels_;
};

}  // namespace credence
