#pragma once

#include "ui/document/document.h"
#include "ui/style/qt.h"

namespace credence {

/// What to notice in the open lab, and a switch for each of its panels.
class LabIntro final : public QWidget {
public:
    /// With `narrow`, the switches stand in rows of three.
    LabIntro(Document& document, bool narrow, QWidget* parent);

    void showParts(bool summary, bool switches);
    void setTypeSize(double pixels);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// For a row of switches, in pixels.
    int room() const;
    void follow();
    void makeSwitches(const std::vector<PanelSpec>& panels);

    Document& document_;
    bool narrow_;
    QLabel* summary_;
    QWidget* switches_;
    QBoxLayout* rows_;
    std::vector<QToolButton*> chips_;
    std::string switchNames_;
};

}  // namespace credence
