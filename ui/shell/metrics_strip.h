#pragma once

#include "core/report/report.h"
#include "ui/style/qt.h"

namespace credence {

/// A report's figures, each under its label. Those that do not fit are dropped from the end.
class MetricsStrip final : public QWidget {
    Q_OBJECT

public:
    explicit MetricsStrip(QWidget* parent);

    void setMetrics(std::vector<Metric> metrics);

    /// A multiple of the usual size of type.
    void setScale(double scale);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Widths come from the labels, so that figures stay put as they change.
    std::vector<QRect> cells() const;

    QFont labelFont() const;
    QFont valueFont() const;

    std::vector<Metric> metrics_;
    double scale_ = 1;
};

}  // namespace credence
