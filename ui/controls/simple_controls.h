#pragma once

#include "ui/controls/control.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace credence {

class FlagControl final : public Control {
public:
    FlagControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);
    void showRefusal() override;

private:
    void refresh(const Scene& scene) override;

    QCheckBox* box_;
};

/// A menu, with the chosen option's note (such as a data set's credit) beneath.
class ChoiceControl final : public Control {
public:
    ChoiceControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);
    void showRefusal() override;

private:
    void refresh(const Scene& scene) override;

    QComboBox* menu_;
    QLabel* note_;
    std::optional<std::string> chosen_;
    std::string contents_;  // the choice and the options, as the menu has them
};

/// Text that is turned down stays in the field, marked, to be corrected.
class TextControl : public Control {
public:
    TextControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);
    void showRefusal() override;

protected:
    const std::string& text() const { return text_; }
    void submit(const std::string& text);
    QVBoxLayout* rows() const { return rows_; }

private:
    void refresh(const Scene& scene) override;
    void showText();

    QVBoxLayout* rows_;
    QLineEdit* field_;
    std::string text_;
    bool refused_ = false;
};

class TriggerControl final : public Control {
    Q_OBJECT

public:
    TriggerControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);
    void setProgress(std::optional<double> share) override;

private:
    void refresh(const Scene& /*scene*/) override {}

    QPushButton* button_;
};

}  // namespace credence
