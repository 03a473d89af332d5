#include "ui/controls/simple_controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <QWheelEvent>

#include "ui/style/strings.h"
#include "ui/style/theme.h"

namespace credence {
namespace {

QVBoxLayout* tightColumn(QWidget* owner) {
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    return layout;
}

/// Leaves the wheel to the column.
class SteadyComboBox final : public QComboBox {
public:
    using QComboBox::QComboBox;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

FlagControl::FlagControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : Control(spec, intents, parent), box_(new QCheckBox(translated(spec.label), this)) {
    box_->setAccessibleDescription(translated(spec.help));
    tightColumn(this)->addWidget(box_);
    connect(box_, &QCheckBox::clicked, this,
            [this](bool on) { emit this->intents().valueSet(this->spec().name, on, false); });
}

void FlagControl::refresh(const Scene& scene) {
    box_->setChecked(scene.flag(spec().name));
}

void FlagControl::showRefusal() {
    box_->toggle();
}

ChoiceControl::ChoiceControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : Control(spec, intents, parent), menu_(new SteadyComboBox(this)), note_(new QLabel(this)) {
    menu_->setFocusPolicy(Qt::StrongFocus);
    menu_->setFixedSize(158, 26);
    menu_->setMaxVisibleItems(16);
    note_->setTextFormat(Qt::PlainText);
    note_->setWordWrap(true);
    note_->setFont(typeface(11));
    note_->setForegroundRole(QPalette::PlaceholderText);
    note_->setSizePolicy(QSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred));
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(makeLabel(menu_), 1);
    row->addWidget(menu_);
    QVBoxLayout* layout = tightColumn(this);
    layout->addLayout(row);
    layout->addWidget(note_);
    connect(menu_, &QComboBox::activated, this, [this] {
        emit this->intents().valueSet(this->spec().name, menu_->currentData().toString().toStdString(), false);
    });
}

void ChoiceControl::refresh(const Scene& scene) {
    const std::string& chosen = scene.text(spec().name);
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
}

void ChoiceControl::showRefusal() {
    menu_->setCurrentIndex(menu_->findData(QString::fromStdString(chosen_.value_or(""))));
}

TextControl::TextControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : Control(spec, intents, parent), rows_(tightColumn(this)), field_(new QLineEdit(this)) {
    field_->setFixedHeight(26);
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    row->addWidget(makeLabel(field_));
    row->addSpacing(4);
    row->addWidget(field_, 1);
    row->addWidget(makeResetButton());
    rows_->addLayout(row);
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

void TextControl::submit(const std::string& text) {
    field_->setModified(false);
    refused_ = false;
    emit intents().valueSet(spec().name, text, false);
    if (!refused_) {
        showText();
    }
}

void TextControl::refresh(const Scene& scene) {
    const std::string text = valueText(scene.value(spec().name));
    if (std::exchange(text_, text) != text) {
        showText();
    }
}

void TextControl::showText() {
    field_->setText(QString::fromStdString(text_));
    field_->setPalette({});
}

void TextControl::showRefusal() {
    refused_ = true;
    QPalette marked;
    marked.setColor(QPalette::Text, marked.color(QPalette::BrightText));
    field_->setPalette(marked);
}

TriggerControl::TriggerControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
    : Control(spec, intents, parent), button_(new QPushButton(translated(spec.label), this)) {
    button_->setFixedHeight(28);
    button_->setAccessibleDescription(translated(spec.help));
    tightColumn(this)->addWidget(button_);
    connect(button_, &QPushButton::clicked, this, [this] { emit this->intents().triggerPressed(this->spec().name); });
}

void TriggerControl::setProgress(std::optional<double> share) {
    button_->setText(share ? tr("Cancel (%1% done)").arg(qRound(100 * *share)) : translated(spec().label));
}

}  // namespace credence
