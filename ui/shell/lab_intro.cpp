#include "ui/shell/lab_intro.h"

#include <QResizeEvent>
#include <QTimer>

#include "core/live/controls.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

LabIntro::LabIntro(Document& document, bool narrow, QWidget* parent)
    : QWidget(parent),
      document_(document),
      narrow_(narrow),
      summary_(paragraph("", this, QPalette::PlaceholderText)),
      switches_(sharingRow(new QWidget(this))),
      rows_(columnOf(switches_, {}, 3)) {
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

int LabIntro::room() const {
    constexpr int wide = 700;
    if (narrow_) {
        return 248;
    }
    // In a few steps, so that the switches are not made again for every pixel of a resize.
    return width() > wide + 32 ? wide : std::clamp((width() - 32) / 50 * 50, 250, 400);
}

void LabIntro::resizeEvent(QResizeEvent* event) {
    // Only the width counts. New switches change the height while they are being made.
    if (event->size().width() != event->oldSize().width()) {
        QTimer::singleShot(0, this, &LabIntro::follow);
    }
}

void LabIntro::follow() {
    const std::vector<PanelSpec> panels = panelSwitchesOf(document_.scene());
    summary_->setText(translated(document_.lab().summary));
    const std::string names = fmt::format("{} in {}: {}", document_.scene().lab, room(), joined(namesOf(panels), " "));
    if (std::exchange(switchNames_, names) != names) {
        makeSwitches(panels);
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        chips_[i]->setChecked(panels[i].shown);
    }
}

void LabIntro::makeSwitches(const std::vector<PanelSpec>& panels) {
    const int gap = 3;
    // Later, because a switch may be leaving in answer to its own click.
    for (QToolButton* chip : std::exchange(chips_, {})) {
        chip->hide();
        chip->setObjectName(QString());
        chip->deleteLater();
    }
    while (const QLayoutItem* row = rows_->takeAt(0)) {
        delete row;
    }
    QBoxLayout* row = nullptr;
    int used = 0;
    for (const PanelSpec& panel : panels) {
        auto* chip = chips_.emplace_back(chipButton("panel " + panel.name, translated(panel.label), 22, switches_));
        chip->setAutoRaise(false);
        chip->setToolTip(plainTip(translated(panel.help)));
        chip->setFont(typeface(narrow_ ? 11 : 12));
        chip->setFixedWidth(chip->fontMetrics().horizontalAdvance(chip->text()) + (narrow_ ? 12 : 18));
        connect(chip, &QToolButton::clicked, this, [this, name = panel.name] {
            document_.apply(TogglePanel{name});
            follow();
        });
        if (row == nullptr || used + chip->width() > room()) {
            row = rowOf(nullptr, {}, gap);
            row->addStretch();
            rows_->addLayout(row);
            used = 0;
        }
        row->insertWidget(row->count() - 1, chip);
        chip->show();
        used += chip->width() + gap;
    }
}

}  // namespace credence
