#include "ui/lesson/equation.h"

#include <QRegularExpression>

#include "core/live/term_look.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"
#include "ui/system/formula_picture.h"

namespace credence {

namespace {

/// In TeX's points. Its 10-point letters look as large as Inter's at about 8.
constexpr double letterSize = 8;
constexpr double valueSize = 6.6;
constexpr double valueRoom = 10;

QString termId(std::size_t term) {
    return QString("term%1").arg(term);
}

}  // namespace

Equation::Equation(const std::string& formula, const std::string* picture) : source_(QString::fromStdString(formula)) {
    const QByteArray svg = picture == nullptr ? QByteArray() : QByteArray::fromStdString(unpackedOutlines(*picture));
    if (svg.isEmpty() || !renderer_.load(svg) || renderer_.viewBoxF().isEmpty()) {
        return;
    }
    static const QRegularExpression valueRoomElement(R"(<rect id="value\d+"[^>]*/>)");
    picture_ = QString::fromUtf8(svg).remove(valueRoomElement).toUtf8();
    for (QString id = "value0"; renderer_.elementExists(id); id = QString("value%1").arg(valueRooms_.size())) {
        valueRooms_.push_back(renderer_.boundsOnElement(id));
    }
    for (const Term& term : termsOf(formula)) {
        const QRectF bounds = renderer_.boundsOnElement(termId(terms_.size()));
        terms_.push_back({term, bounds, bounds.bottom() < renderer_.viewBoxF().center().y() + 1});
    }
}

void Equation::follow(const Report& report, const Theme& theme) {
    values_ = valueTextsOf(source_.toStdString(), report);
    bool recoloured = std::exchange(ink_, toQt(theme.ink)) != toQt(theme.ink);
    for (PlacedTerm& term : terms_) {
        const TermLook look(term, report, theme);
        recoloured = std::exchange(term.colour, toQt(look.colour)) != toQt(look.colour) || recoloured;
        term.shown = QString::fromStdString(look.value);
    }
    if (!recoloured || picture_.isEmpty()) {
        return;
    }
    QByteArray svg = picture_;
    svg.replace("<svg ", "<svg fill=\"" + ink_.name().toLatin1() + "\" ");
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        const QByteArray id = "id=\"" + termId(i).toLatin1() + "\"";
        svg.replace(id, id + " fill=\"" + terms_[i].colour.name().toLatin1() + "\"");
    }
    renderer_.load(svg);
}

QRectF Equation::extent() const {
    const auto room = [&](bool above) {
        return std::ranges::any_of(
                   terms_,
                   [&](const PlacedTerm& term) { return !term.value.expression.empty() && term.valueAbove == above; })
                   ? valueRoom
                   : 2.0;
    };
    return picture_.isEmpty() ? QRectF(0, 0, 200, 30) : renderer_.viewBoxF().adjusted(-6, -room(true), 6, room(false));
}

QSizeF Equation::size(double pixelSize) const {
    return extent().size() * pixelSize / letterSize;
}

void Equation::paint(QPainter& painter, const QRectF& area, double pixelSize, int lit) {
    const QRectF whole = extent();
    const double scale =
        std::min({pixelSize / letterSize, area.width() / whole.width(), area.height() / whole.height()});
    toScreen_ = QTransform::fromTranslate(area.center().x(), area.center().y())
                    .scale(scale, scale)
                    .translate(-whole.center().x(), -whole.center().y());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (picture_.isEmpty()) {
        painter.setPen(ink_);
        painter.setFont(typeface(0.8 * pixelSize));
        painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, source_);
    } else {
        if (lit >= 0) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(withAlpha(terms_.at(lit).colour, 0.15));
            painter.drawRoundedRect(termArea(lit).adjusted(-4, -3, 4, 3), 4, 4);
        }
        paintAt(painter, toScreen_.mapRect(renderer_.viewBoxF()));
        paintValues(painter, true);
        paintValues(painter, false);
    }
    painter.restore();
}

void Equation::paintAt(QPainter& painter, const QRectF& area) {
    renderer_.render(&painter, area);
    const double scale = area.width() / renderer_.viewBoxF().width();
    for (std::size_t i = 0; i < std::min(values_.size(), valueRooms_.size()); ++i) {
        const QRectF room((valueRooms_[i].topLeft() - renderer_.viewBoxF().topLeft()) * scale + area.topLeft(),
                          valueRooms_[i].size() * scale);
        const QString text = QString::fromStdString(values_[i]);
        constexpr double sizePerDigitHeight = 1.2;
        const double size = sizePerDigitHeight * room.height();
        painter.save();
        painter.setFont(typeface(size * std::min(1.0, 1.1 * room.width() / textWidth(typeface(size), text))));
        painter.setPen(ink_);
        painter.drawText(QPointF(room.center().x() - textWidth(painter.font(), text) / 2, room.bottom()), text);
        painter.restore();
    }
}

void Equation::paintValues(QPainter& painter, bool above) const {
    const double scale = toScreen_.m11();
    const QRectF formula = toScreen_.mapRect(renderer_.viewBoxF());
    painter.setFont(typeface(valueSize * scale, QFont::DemiBold));
    double taken = -HUGE_VAL;
    for (const PlacedTerm& term : terms_) {
        if (term.shown.isEmpty() || term.valueAbove != above) {
            continue;
        }
        QRectF box(0, above ? formula.top() - valueRoom * scale : formula.bottom(),
                   textWidth(painter.font(), term.shown), valueRoom * scale);
        box.moveLeft(std::max(taken, toScreen_.mapRect(term.bounds).center().x() - box.width() / 2));
        taken = box.right() + 4 * scale;
        painter.setPen(term.colour);
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, term.shown);
    }
}

int Equation::termAt(QPointF position) const {
    // An inner term comes later, and wins.
    for (int term = termCount() - 1; term >= 0; --term) {
        if (termArea(term).adjusted(-3, -3, 3, 3).contains(position)) {
            return term;
        }
    }
    return -1;
}

QString Equation::description() const {
    QStringList parts{
        QString::fromStdString(picture_.isEmpty() ? source_.toStdString() : typesetSource(source_.toStdString()))};
    for (const PlacedTerm& term : terms_) {
        if (!term.shown.isEmpty()) {
            parts << QString::fromStdString(term.mark) + " " + term.shown;
        }
    }
    for (const std::string& value : values_) {
        parts << QString::fromStdString(value);
    }
    return parts.join(", ");
}

QRectF Equation::box(double pixelSize) const {
    // Among words, it must be a little smaller than on its own.
    const double scale = 0.94 * pixelSize / letterSize;
    return picture_.isEmpty() ? QRectF() : QTransform::fromScale(scale, scale).mapRect(renderer_.viewBoxF());
}

}  // namespace credence
