#pragma once

#include "core/live/controls.h"
#include "ui/style/qt.h"

namespace credence {

/// What the user asks of any control. Controls only ask; whoever owns the scene decides.
class ControlIntents : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

signals:
    void dragStarted();
    void dragFinished();
    /// `continuous` marks one of many small steps, as from a slider.
    void valueSet(const std::string& name, const credence::Value& value, bool continuous);
    void resetRequested(const std::string& name);
    void actionRequested(const std::string& name);
    /// Starts it, or cancels it if it is running.
    void triggerPressed(const std::string& name);

    // The answers, for whichever controls show the parameter.
    void valueRefused(const std::string& name);
    void progressed(std::optional<double> share);
};

/// The widget of one parameter. Its object name is the parameter's.
class Control : public QWidget {
    Q_OBJECT

public:
    static Control* create(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);

    void setScene(const ParamSpec& spec, const Scene& scene);
    /// The value that it just asked for was turned down.
    virtual void showRefusal() {}
    /// For a trigger: the share done, while it runs.
    virtual void setProgress(std::optional<double> /*share*/) {}

protected:
    /// Undo and redo in a field that holds no unfinished typing are the scene's, so that the plot follows.
    void leaveUndoToScene(QLineEdit* field);
    bool eventFilter(QObject* watched, QEvent* event) override;

    Control(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);

    virtual void refresh(const Scene& scene) = 0;

    const ParamSpec& spec() const { return spec_; }
    ControlIntents& intents() const { return intents_; }
    void ask(const Value& value, bool continuous = false) { emit intents_.valueSet(spec_.name, value, continuous); }
    /// The name and the symbol.
    QLabel* makeLabel(QWidget* buddy);
    QToolButton* makeResetButton();

private:
    ParamSpec spec_;
    ControlIntents& intents_;
    QToolButton* reset_ = nullptr;
};

// For Control::create.
Control* numberControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);
Control* formulaControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);
Control* textControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent);

}  // namespace credence
