#include "support/window_driver.h"

#include <QAbstractItemView>
#include <QFileDialog>

namespace credence {
namespace {

void waitUntil(const std::function<bool()>& condition, const char* what) {
    if (!QTest::qWaitFor(condition, longestWaitInMilliseconds)) {
        throw std::runtime_error(std::string("Timed out waiting for ") + what);
    }
}

}  // namespace

ScratchHome::ScratchHome() {
    QCoreApplication::setOrganizationName("credence");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    qputenv("XDG_DATA_HOME", folder_.path().toUtf8());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder_.path());
}

void moveMouse(QWidget* widget, QPoint to, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers) {
    QMouseEvent event(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, buttons, modifiers);
    QApplication::sendEvent(widget, &event);
}

WindowDriver::WindowDriver(const std::optional<Scene>& scene, QSize size) : window(scene) {
    window.resize(size);
    window.show();
    waitUntil([this] { return window.windowHandle()->isExposed(); }, "the window");
    settle();
}

QString WindowDriver::status() {
    return find<QLabel>("status")->text();
}

void WindowDriver::settle() {
    waitUntil([this] { return window.live().isSettled(); }, "the plots");
    QCoreApplication::processEvents();
}

QWidget* WindowDriver::findNamed(const QString& path) {
    QWidget* found = &window;
    for (const QString& name : path.split('/')) {
        const QList<QWidget*> named = found->findChildren<QWidget*>(name);
        const auto visible = std::ranges::find_if(named, &QWidget::isVisible);
        if (visible == named.end()) {
            throw std::out_of_range("No visible widget " + path.toStdString());
        }
        found = *visible;
    }
    return found;
}

PanelWidget* WindowDriver::panel(const std::string& name) const {
    return window.page().plots().panelWidget(name);
}

QPoint WindowDriver::pixel(Point at, const std::string& panelName) const {
    return toQt(panel(panelName)->panelLayout().map.pixel(at.x, at.y)).toPoint();
}

void WindowDriver::click(QWidget* widget, QPoint at, Qt::MouseButton button) {
    QTest::mouseClick(widget, button, {}, at);
    settle();
}

void WindowDriver::drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button,
                        Qt::KeyboardModifiers modifiers, const std::function<void()>& midway) {
    QTest::mousePress(widget, button, modifiers, from);
    for (int step = 1; step <= 8; ++step) {
        moveMouse(widget, from + (to - from) * step / 8, button, modifiers);
        settle();
    }
    if (midway) {
        midway();
    }
    QTest::mouseRelease(widget, button, modifiers, to);
    settle();
}

void WindowDriver::press(const QKeySequence& keys) {
    window.activateWindow();
    waitUntil([this] { return window.isActiveWindow(); }, "the focus");
    QTest::keySequence(window.windowHandle(), keys);
    settle();
}

void WindowDriver::type(const QString& path, const QString& text) {
    auto* field = find<QLineEdit>(path);
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    settle();
}

void WindowDriver::choose(const QString& path, const QString& text) {
    auto* menu = find<QComboBox>(path);
    QTest::mouseClick(menu, Qt::LeftButton);
    QAbstractItemView* list = menu->view();
    list->setCurrentIndex(menu->model()->index(menu->findText(text), 0));
    QTest::keyClick(list, Qt::Key_Return);
    settle();
}

void WindowDriver::open(const QString& path, const std::function<bool()>& done) {
    window.files().open(path);
    waitUntil(done, "the file");
    settle();
}

void WindowDriver::answerFileDialog(const QString& path, const QString& done) {
    const QList<QFileDialog*> dialogs = window.findChildren<QFileDialog*>();
    auto* field = dialogs.back()->findChild<QLineEdit*>("fileNameEdit");
    field->setText(path);
    QTest::keyClick(field, Qt::Key_Return);
    waitUntil([&] { return status().contains(done); }, "the file");
    settle();
}

}  // namespace credence
