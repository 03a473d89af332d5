#include "ui/shell/lab_intro.h"

#include "core/engine/editing.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

LabIntro::LabIntro(Document& document, bool narrow, QWidget* parent)
    : QWidget(parent),
      document_(document),
      narrow_(narrow),
      summary_(paragraph("", this, QPalette::PlaceholderText)),
      switches_(sharingRow(new QWidget(this))),
      grid_(new QGridLayout) {
    grid_->setSpacing(narrow ? 2 : 4);
    QBoxLayout* row = rowOf(switches_, {grid_}, 0);
    if (!narrow) {
        row->addStretch();
    }
    columnOf(this, {summary_, switches_}, 6, narrow ? QMargins() : QMargins(16, 0, 16, 2));
    connect(&document, &Document::changed, this, &LabIntro::follow);
    follow();
}

void LabIntro::showParts(bool summary, bool switches) {
    summary_->setVisible(summary);
    switches_->setVisible(switches);
    setVisible(summary || switches);
}

void LabIntro::setTypeSize(double pixels) {
    summary_->setFont(typeface(pixels));
}

void LabIntro::follow() {
    const Scene& scene = document_.scene();
    const std::vector<PanelSpec> panels = chosenPanels(scene);
    if (std::exchange(lab_, scene.lab) != scene.lab) {
        summary_->setText(translated(document_.lab().summary));
        qDeleteAll(std::exchange(chips_, {}));
        for (const PanelSpec& panel : panels) {
            const auto [row, column] = std::div(static_cast<int>(chips_.size()), narrow_ ? 3 : 100);
            auto* chip = chips_.emplace_back(chipButton("panel " + panel.name, translated(panel.label), 22, switches_));
            chip->setToolTip(plainTip(translated(panel.help)));
            chip->setFont(typeface(narrow_ ? 11 : 12));
            connect(chip, &QToolButton::clicked, this, [this, name = panel.name] {
                document_.apply(TogglePanel{name});
                follow();
            });
            grid_->addWidget(narrow_ ? sharingRow(chip) : chip, row, column);
        }
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        chips_[i]->setChecked(scene.view.focus.empty() ? panels[i].shown : scene.view.focus == panels[i].name);
    }
}

}  // namespace credence
