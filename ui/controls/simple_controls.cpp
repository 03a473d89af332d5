#include "ui/controls/control.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

/// Leaves the wheel to the column.
class SteadyComboBox final : public QComboBox {
public:
    using QComboBox::QComboBox;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class FlagControl final : public Control {
public:
    FlagControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
        : Control(spec, intents, parent), box_(new QCheckBox(translated(spec.label), this)) {
        box_->setAccessibleDescription(translated(spec.help));
        rowOf(this, {{box_, 1}, makeResetButton()}, 0);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { ask(on); });
    }

    void showRefusal() override { box_->toggle(); }

private:
    void refresh(const Scene& scene) override { box_->setChecked(std::get<bool>(scene.value(spec().name))); }

    QCheckBox* box_;
};

/// A menu, with the chosen option's note (such as a data set's credit) beneath.
class ChoiceControl final : public Control {
public:
    ChoiceControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
        : Control(spec, intents, parent),
          menu_(new SteadyComboBox(this)),
          note_(paragraph("", this, QPalette::PlaceholderText)) {
        menu_->setFocusPolicy(Qt::StrongFocus);
        menu_->setFixedSize(usualWidth, 26);
        menu_->setMaxVisibleItems(16);

        note_->setFont(typeface(11));

        note_->setSizePolicy(QSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred));
        row_ = rowOf(nullptr, {{rowOf(nullptr, {{makeLabel(menu_), 1}, makeResetButton()}, 0), 1}, menu_}, 1);
        columnOf(this, {row_, note_}, 3);
        connect(menu_, &QComboBox::activated, this, [this] { ask(menu_->currentData().toString().toStdString()); });
    }

    void showRefusal() override {
        menu_->setCurrentIndex(menu_->findData(QString::fromStdString(chosen_.value_or(""))));
    }

private:
    void refresh(const Scene& scene) override {
        const std::string& chosen = std::get<std::string>(scene.value(spec().name));
        const QString note = translated(std::ranges::find(spec().options, chosen, &Option::name)->help);
        note_->setText(note);
        note_->setVisible(!note.isEmpty());
        std::string contents = chosen;
        for (const Option& option : spec().options) {
            contents += option.offered ? "\n" + option.label : "";
        }
        chosen_ = chosen;
        if (std::exchange(contents_, contents) == contents) {
            return;
        }
        menu_->clear();
        for (const Option& option : spec().options) {
            if (option.offered || option.name == chosen) {
                menu_->addItem(translated(option.label), QString::fromStdString(option.name));
            }
        }
        showRefusal();
        makeRoomForChoices();
    }

    /// A menu with long choices goes under its label.
    void makeRoomForChoices() {
        constexpr int rowWidth = 248;
        constexpr int arrowAndMargins = 36;
        constexpr int resetAndGap = 26;
        int width = usualWidth;
        for (int i = 0; i < menu_->count(); ++i) {
            width = std::max(width, menu_->fontMetrics().horizontalAdvance(menu_->itemText(i)) + arrowAndMargins);
        }
        const bool fitsBeside =
            width + resetAndGap + fontMetrics().horizontalAdvance(translated(spec().label + " " + spec().symbol)) <=
            rowWidth;
        row_->setDirection(fitsBeside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        menu_->setFixedWidth(fitsBeside ? width : rowWidth);
    }

    static constexpr int usualWidth = 132;

    QBoxLayout* row_;

    QComboBox* menu_;
    QLabel* note_;
    std::optional<std::string> chosen_;
    std::string contents_;  // the choice and the options, as the menu has them
};

class TriggerControl final : public Control {
    Q_DECLARE_TR_FUNCTIONS(credence::TriggerControl)

public:
    TriggerControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
        : Control(spec, intents, parent), button_(new QPushButton(translated(spec.label), this)) {
        button_->setFixedHeight(28);
        button_->setAccessibleDescription(translated(spec.help));
        columnOf(this, {button_}, 3);
        connect(button_, &QPushButton::clicked, this,
                [this] { emit this->intents().triggerPressed(this->spec().name); });
    }

    void setProgress(std::optional<double> share) override {
        button_->setText(share ? tr("Cancel (%1% done)").arg(qRound(100 * *share)) : translated(spec().label));
    }

private:
    void refresh(const Scene& /*scene*/) override {}

    QPushButton* button_;
};

}  // namespace

Control* Control::create(const ParamSpec& spec, ControlIntents& intents, QWidget* parent) {
    switch (spec.kind) {
        case ParamKind::Real:
        case ParamKind::Integer:
            return numberControl(spec, intents, parent);
        case ParamKind::Flag:
            return new FlagControl(spec, intents, parent);
        case ParamKind::Choice:
            return new ChoiceControl(spec, intents, parent);
        case ParamKind::Trigger:
            return new TriggerControl(spec, intents, parent);
        case ParamKind::Formula:
        case ParamKind::Typed:
            return formulaControl(spec, intents, parent);
        default:
            return textControl(spec, intents, parent);
    }
}

}  // namespace credence
