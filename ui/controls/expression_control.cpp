#include "ui/controls/expression_control.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

#include "ui/style/strings.h"
#include "ui/style/theme.h"

namespace credence {
namespace {

enum Mode { Replace, Add, MultiplyLast, MultiplyAll };

class Thumbnail final : public QToolButton {
public:
    Thumbnail(Option option, QWidget* parent) : QToolButton(parent), option_(std::move(option)) {
        setObjectName(option_.name);
        setAccessibleName(translated(option_.label));
        setToolTip(plainTip(translated(option_.help)));
        setFixedHeight(40);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QToolButton::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setFont(typeface(10));
        painter.drawText(rect().adjusted(0, 0, 0, -2), Qt::AlignHCenter | Qt::AlignBottom, translated(option_.label));
        const QRectF area = QRectF(rect()).adjusted(5, 4, -5, -16);
        double reach = 1e-9;
        for (const Numbers& curve : option_.thumbnail) {
            reach = std::max({reach, extentOf(curve).high, -extentOf(curve).low});
        }
        painter.setPen(QPen(withAlpha(palette().color(QPalette::LinkVisited), 0.8), 1));
        for (const Numbers& curve : option_.thumbnail) {
            QPolygonF line;
            for (const double value : curve) {
                line << QPointF(area.left() + area.width() * static_cast<double>(line.size()) /
                                                  static_cast<double>(curve.size() - 1),
                                area.center().y() - area.height() / 2 * value / reach);
            }
            painter.drawPolyline(line);
        }
    }

private:
    Option option_;
};

}  // namespace

ExpressionControl::ExpressionControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : TextControl(spec, intents, parent), modes_(new QButtonGroup(this)) {
    rows()->addLayout(makeModes());
    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    for (const Option& option : spec.options) {
        auto* thumbnail = new Thumbnail(option, this);
        connect(thumbnail, &QToolButton::clicked, this, [this, name = option.name] { use(name); });
        grid->addWidget(thumbnail, grid->count() / 4, grid->count() % 4);
    }
    rows()->addLayout(grid);
}

QLayout* ExpressionControl::makeModes() {
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    const auto add = [&](Mode mode, const char* name, const QString& text, const QString& tip) {
        auto* button = new QToolButton(this);
        button->setObjectName(name);
        button->setText(text);
        button->setToolTip(tip);
        button->setAccessibleName(tip);
        button->setFont(typeface(12));
        button->setCheckable(true);
        button->setChecked(mode == Replace);
        button->setAutoRaise(true);
        button->setFixedHeight(22);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        modes_->addButton(button, mode);
        row->addWidget(button);
    };
    add(Replace, "replace", tr("Use"), tr("A click below replaces the expression"));
    add(Add, "add", tr("+ Add"), tr("A click below adds a term"));
    add(MultiplyLast, "multiply", tr("× Last"), tr("A click below multiplies the last term"));
    add(MultiplyAll, "multiply_all", tr("× All"), tr("A click below multiplies the whole expression"));
    return row;
}

void ExpressionControl::use(const std::string& option) {
    const std::map<int, std::string> starts{
        {Replace, ""}, {Add, text() + " + "}, {MultiplyLast, text() + " * "}, {MultiplyAll, "(" + text() + ") * "}};
    submit(starts.at(modes_->checkedId()) + option);
}

}  // namespace credence
