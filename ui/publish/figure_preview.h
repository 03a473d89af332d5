#pragma once

#include "core/engine/figure_options.h"
#include "ui/document/background.h"

namespace credence {

/// The panels of a scene under an author's options, computed again in the background whenever those change.
class FigurePreview final : public QObject {
    Q_OBJECT

public:
    /// `panels` are the scene's as the window shows them.
    FigurePreview(const Scene& scene, const std::vector<Panel>& panels)
        : original_(scene), originalPanels_(panels), scene_(scene), panels_(panels) {
        connect(&work_, &Background::failed, this, [this](const QString& why) { finish(why.toStdString()); });
    }

    /// An empty slot is the whole page. False while the panels are being computed. Throws InputError for options that
    /// fail.
    bool follow(const std::string& slot, const FigureTexts& texts);

    const Scene& scene() const { return scene_; }
    const std::vector<Panel>& panels() const { return panels_; }

signals:
    void computed();

private:
    void finish(const std::string& fault);

    Scene original_;
    std::vector<Panel> originalPanels_;
    Scene scene_;
    std::vector<Panel> panels_;
    std::string fault_;
    bool computing_ = false;
    Background work_;
};

}  // namespace credence
