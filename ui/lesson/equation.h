#pragma once

#include <QSvgRenderer>

#include "core/course/markup.h"
#include "core/page/theme.h"
#include "core/report/report.h"
#include "ui/style/qt.h"

namespace credence {

/// A step's typeset formula, with each term in its mark's colour and its value beside it.
class Equation {
public:
    /// Without a picture, the LaTeX is shown as it is.
    Equation(const std::string& formula, const std::string* picture);

    /// Takes colours and values from the report.
    void follow(const Report& report, const Theme& theme);

    /// For type of `pixelSize`, values included.
    QSizeF size(double pixelSize) const;
    /// Centred in `area`, and shrunk if it is too large. The term `lit` stands on a plate.
    void paint(QPainter& painter, const QRectF& area, double pixelSize, int lit = -1);

    /// About its baseline's start, for maths within a line of type of that size; empty if it has no picture.
    QRectF box(double pixelSize) const;
    /// Exactly there, without the terms' values.
    void paintAt(QPainter& painter, const QRectF& area);
    /// For maths within words, whose live values come with the words. Call it after follow().
    void showValues(std::vector<std::string> values) { values_ = std::move(values); }

    /// Where a term was last painted.
    QRectF termArea(int term) const { return toScreen_.mapRect(terms_.at(term).bounds); }
    /// −1 for none.
    int termAt(QPointF position) const;
    int termCount() const { return static_cast<int>(terms_.size()); }
    const std::string& markOf(int term) const { return terms_.at(term).mark; }
    /// The formula and its values, for a screen reader.
    QString description() const;

private:
    struct PlacedTerm : Term {
        QRectF bounds;  // in TeX's points
        bool valueAbove = false;
        QColor colour;
        QString shown;
    };

    /// The formula with room for its values, in TeX's points.
    QRectF extent() const;
    void paintValues(QPainter& painter, bool above) const;

    QString source_;
    QByteArray picture_;
    std::vector<PlacedTerm> terms_;
    std::vector<QRectF> valueRooms_;  // in TeX's points
    std::vector<std::string> values_;
    QColor ink_;
    QSvgRenderer renderer_;
    QTransform toScreen_;
};

}  // namespace credence
