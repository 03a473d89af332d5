#pragma once

#include <QTemporaryDir>
#include <QTest>

#include "ui/plot/panel_widget.h"
#include "ui/shell/main_window.h"
#include "ui/style/to_qt.h"

// As QTRY_VERIFY and QTRY_COMPARE, whose five seconds would make a test depend on how busy the machine is.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, credence::longestWaitInMilliseconds)
#define EVENTUALLY_EQUAL(actual, expected) \
    QTRY_COMPARE_WITH_TIMEOUT(actual, expected, credence::longestWaitInMilliseconds)

namespace credence {

/// Only a test that fails waits this long.
inline constexpr int longestWaitInMilliseconds = 200'000;

/// Points the application's settings and saved state at a folder of its own, for as long as it lives.
class ScratchHome {
public:
    ScratchHome();
    QString path(const QString& name) const { return folder_.filePath(name); }

private:
    QTemporaryDir folder_;
};

/// A real window, driven by mouse and key events. Each step returns once the plots have caught up.
class WindowDriver {
public:
    explicit WindowDriver(const std::optional<Scene>& scene, QSize size = {1600, 900});

    const Scene& scene() { return window.document().scene(); }
    const Report& report() { return *window.live().report(); }
    QString status();
    void settle();

    /// The visible widget at a path of object names, as in "noise_sd/reset". Throws if there is none.
    template <typename Widget = QWidget>
    Widget* find(const QString& path) {
        QWidget* found = findNamed(path);
        Widget* cast = qobject_cast<Widget*>(found);
        return cast != nullptr ? cast : found->findChild<Widget*>();
    }

    PanelWidget* panel(const std::string& name = "prediction") const;
    QPoint pixel(Point at, const std::string& panelName = "prediction") const;

    void click(QWidget* widget, QPoint at = {}, Qt::MouseButton button = Qt::LeftButton);
    void click(const QString& path) { click(find(path)); }
    /// `midway` runs before the button is released.
    void drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {}, const std::function<void()>& midway = {});
    void press(const QKeySequence& keys);
    /// Replaces the text of the field at `path`, and presses Enter.
    void type(const QString& path, const QString& text);
    /// Picks an option from the menu at `path`, by its text.
    void choose(const QString& path, const QString& text);
    /// As if dropped on the window; waits until `done`.
    void open(const QString& path, const std::function<bool()>& done);
    /// Types a path into the file dialog that is open, and waits until the status line says `done`.
    void answerFileDialog(const QString& path, const QString& done);

    MainWindow window;

private:
    QWidget* findNamed(const QString& path);
};

inline QPoint middleOf(const Rect& area) {
    return toQt(area.centre()).toPoint();
}

/// A move with buttons held, which Qt 6.4's QTest::mouseMove cannot give modifiers.
void moveMouse(QWidget* widget, QPoint to, Qt::MouseButtons buttons = {}, Qt::KeyboardModifiers modifiers = {});

}  // namespace credence
