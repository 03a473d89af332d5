#include <QButtonGroup>

#include "core/live/controls.h"
#include "ui/controls/control.h"
#include "ui/controls/mode_chips.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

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

        painter.setPen(QPen(withAlpha(palette().color(QPalette::LinkVisited), 0.8), 1));
        for (const std::vector<Point>& curve : thumbnailOf(option_)) {
            QPolygonF line;
            for (const Point point : curve) {
                line << area.topLeft() + QPointF(area.width() * point.x, area.height() * point.y);
            }
            painter.drawPolyline(line);
        }
    }

private:
    Option option_;
};

/// Text that is turned down stays in the field, marked, to be corrected.
class TextControl : public Control {
public:
    TextControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
        : Control(spec, intents, parent), field_(new QLineEdit(this)) {
        field_->setFixedHeight(26);
        leaveUndoToScene(field_);
        rows_ = columnOf(this, {rowOf(nullptr, {makeLabel(field_), 4, {field_, 1}, makeResetButton()}, 3)}, 3);
        connect(field_, &QLineEdit::editingFinished, this, [this] {
            if (field_->isModified()) {
                submit(field_->text().toStdString());
            }
        });
        connect(&intents, &ControlIntents::resetRequested, this, [this](const std::string& name) {
            if (name == this->spec().name) {
                showText();
            }
        });
    }

    void showRefusal() override {
        refused_ = true;
        QPalette marked;
        marked.setColor(QPalette::Text, marked.color(QPalette::BrightText));
        field_->setPalette(marked);
    }

protected:
    const std::string& text() const { return text_; }

    void submit(const std::string& text) {
        field_->setModified(false);
        refused_ = false;
        ask(text);
        if (!refused_) {
            showText();
        }
    }
    QBoxLayout* rows() const { return rows_; }

private:
    void refresh(const Scene& scene) override {
        const std::string text = fieldText(spec(), scene);
        if (std::exchange(text_, text) != text) {
            showText();
        }
    }

    void showText() {
        field_->setText(QString::fromStdString(text_));
        field_->setPalette({});
    }

    QBoxLayout* rows_;
    QLineEdit* field_;
    std::string text_;
    bool refused_ = false;
};

/// A typed expression, and a thumbnail of each option that replaces it, or joins it with + or ×.
class ExpressionControl final : public TextControl {
    Q_DECLARE_TR_FUNCTIONS(credence::ExpressionControl)

public:
    ExpressionControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
        : TextControl(spec, intents, parent), modes_(new QButtonGroup(this)) {
        rows()->addLayout(modeChips(joinModes, modes_, this));
        auto* grid = new QGridLayout;
        grid->setSpacing(3);
        for (const Option& option : spec.options) {
            auto* thumbnail = new Thumbnail(option, this);
            connect(thumbnail, &QToolButton::clicked, this, [this, name = option.name] { use(name); });
            grid->addWidget(thumbnail, grid->count() / 4, grid->count() % 4);
        }
        rows()->addLayout(grid);
    }

private:
    void use(const std::string& option) { submit(joinModes.at(modes_->checkedId()).joined(text(), option)); }

    QButtonGroup* modes_;
};

}  // namespace

Control* textControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent) {
    return spec.kind == ParamKind::Expression ? new ExpressionControl(spec, intents, parent)
                                              : new TextControl(spec, intents, parent);
}

}  // namespace credence
