#include <QAccessible>

#include "core/course/course.h"
#include "core/engine/editing.h"
#include "support/checks.h"
#include "support/window_driver.h"

using namespace credence;

namespace {

/// Does what a restless user might, mostly without waiting for the answer, and often before the next frame.
class Monkey {
public:
    Monkey(WindowDriver& ui, std::uint64_t seed) : ui_(ui), random_(seed, "monkey") {}

    void act() {
        const int kind = below(100);
        if (kind < 30) {
            usePlot();
        } else if (kind < 48) {
            useSlider();
        } else if (kind < 62) {
            typeValue();
        } else if (kind < 72) {
            pressButton();
        } else if (kind < 79) {
            chooseOption();
        } else if (kind < 85 && ui_.window.session().hasLesson()) {
            useLesson();
        } else if (kind < 99) {
            pressKey();
        } else {
            ui_.window.resize(700 + below(700), 500 + below(400));
        }
        if (below(4) == 0) {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        for (QWidget* other : QApplication::topLevelWidgets()) {
            if (other != &ui_.window && other->isVisible()) {
                other->close();
            }
        }
    }

private:
    int below(qsizetype count) { return static_cast<int>(random_.uniform() * static_cast<double>(count)); }
    QPoint within(const QWidget* widget) { return {below(widget->width()), below(widget->height())}; }

    template <typename List>
    auto oneOf(const List& list) {
        return *(list.begin() + below(std::ssize(list)));
    }

    /// In the page, among the controls or in the lesson editor. Null if there is none.
    template <typename Widget>
    Widget* any() {
        QList<Widget*> all = ui_.window.page().findChildren<Widget*>() + ui_.window.controls().findChildren<Widget*>() +
                             ui_.window.lessonEditor().findChildren<Widget*>();
        all.removeIf([](const QWidget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return all.isEmpty() ? nullptr : oneOf(all);
    }

    void drag(const QPointer<QWidget>& widget, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
        QTest::mousePress(widget, button, modifiers, within(widget));
        for (int move = below(3); move > 0 && widget; --move) {
            moveMouse(widget, within(widget) * 1.2 - QPoint(20, 20), button, modifiers);
        }
        if (widget) {
            QTest::mouseRelease(widget, button, modifiers, within(widget));
        }
    }

    void usePlot() {
        auto* panel = any<PanelWidget>();
        const int kind = below(10);
        if (panel == nullptr) {
            return;
        }
        if (kind == 0) {
            QWheelEvent wheel(within(panel), {}, {}, {0, 120 * (below(41) - 20)}, Qt::NoButton, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(panel, &wheel);
        } else if (kind == 1) {
            QTest::mouseDClick(panel, Qt::LeftButton, {}, within(panel));
        } else if (kind == 2) {
            QTest::keyClick(panel, oneOf(std::array{Qt::Key_Left, Qt::Key_Up, Qt::Key_N, Qt::Key_Delete, Qt::Key_Plus,
                                                    Qt::Key_Minus, Qt::Key_Return}));
        } else {
            drag(panel,
                 oneOf(std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::RightButton, Qt::MiddleButton}),
                 kind == 3 ? Qt::ShiftModifier : Qt::NoModifier);
        }
    }

    void useSlider() {
        if (auto* slider = any<QSlider>()) {
            drag(slider, Qt::LeftButton, {});
        }
    }

    void typeValue() {
        static const QStringList texts{"0",      "1",     "2",    "-1",    "0,5",   "37",
                                       "1e-300", "1e-12", "1e99", "-1e99", "1e309", "nan",
                                       "inf",    "",      "x",    "((",    "1/x",   "rbf*periodic+linear",
                                       "3,3",    "<b>"};
        static const QStringList words{"{{", "}}", "{{mean(0)}}", "[[", "**", "1. ", "![a](b)", "> ", "|", "\\", "\""};
        if (auto* area = below(2) == 0 ? any<QPlainTextEdit>() : nullptr) {
            QTest::keyClicks(area, oneOf(below(2) == 0 ? words : texts));
        } else if (auto* field = any<QLineEdit>()) {
            field->selectAll();
            QTest::keyClicks(field, oneOf(texts));
            QTest::keyClick(field, Qt::Key_Return);
        }
    }

    void pressButton() {
        static const QStringList leaving{"open",        "open_test",   "export", "present",
                                         "add_picture", "save_lesson", "hand_in"};
        if (auto* button = any<QAbstractButton>(); button != nullptr && !leaving.contains(button->objectName())) {
            QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
        }
    }

    void chooseOption() {
        if (auto* menu = any<QComboBox>()) {
            QTest::keyClick(menu, oneOf(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Home}));
        }
    }

    void useLesson() {
        if (auto* list = below(3) == 0 ? any<QListWidget>() : nullptr) {
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, within(list->viewport()));
        } else {
            QTest::keyClick(ui_.window.windowHandle(), below(4) == 0 ? Qt::Key_PageUp : Qt::Key_PageDown);
        }
    }

    void pressKey() {
        static const QStringList keys{"Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "[",      "]",      "{",      "}",
                                      "F6",     "F7",     "Ctrl+P", "Ctrl+M", "Ctrl+0", "Ctrl+L", "Ctrl+T", "Tab"};
        ui_.window.activateWindow();
        QTest::keySequence(ui_.window.windowHandle(), QKeySequence(oneOf(keys)));
    }

    WindowDriver& ui_;
    RandomStream random_;
};

QString wordsOnScreen(WindowDriver& ui) {
    QStringList words;
    for (const QWidget* widget : ui.window.page().findChildren<QWidget*>()) {
        const auto* panel = qobject_cast<const PanelWidget*>(widget);
        if (!widget->isVisible()) {
            continue;
        }
        words << widget->accessibleDescription();
        if (panel == nullptr) {
            continue;
        }
        words << QString::fromStdString(panel->panel().readout);
        for (const Tick& tick : panel->panelLayout().yTicks) {
            words << QString::fromStdString(tick.label);
        }
        for (const Mark& mark : panel->panel().marks) {
            if (const auto* label = std::get_if<Label>(&mark.shape)) {
                words << QString::fromStdString(label->text);
            }
        }
    }
    return words.join(" | ");
}

void collectUnnamed(QAccessibleInterface* node, QStringList& unnamed) {
    const auto* widget = qobject_cast<QWidget*>(node->object());
    if (widget != nullptr && widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
        node->text(QAccessible::Name).isEmpty()) {
        unnamed << widget->metaObject()->className() + (" " + widget->objectName());
    }
    for (int i = 0; i < node->childCount() && node->role() != QAccessible::Table && node->role() != QAccessible::List;
         ++i) {
        if (QAccessibleInterface* child = node->child(i)) {
            collectUnnamed(child, unnamed);
        }
    }
}

}  // namespace

/// CREDENCE_MONKEY_ROUNDS, CREDENCE_MONKEY_ACTIONS and CREDENCE_MONKEY_SEED make a longer run, or another.
/// CREDENCE_MONKEY_LAB keeps it to one lab.
class MonkeyTest : public Test {
    Q_OBJECT

    /// Calls round(seed) at least that many times.
    static void inRounds(std::size_t least, const std::function<void(int)>& round) {
        const int rounds = std::max(static_cast<int>(least), qEnvironmentVariableIntValue("CREDENCE_MONKEY_ROUNDS"));
        for (int done = 0; done < rounds && !QTest::currentTestFailed(); ++done) {
            const ScratchHome home;
            round(qEnvironmentVariableIntValue("CREDENCE_MONKEY_SEED") + done);
        }
    }

    static void play(WindowDriver& ui, int seed, const std::string& place) {
        // More would overrun the history.
        const int actions = std::clamp(qEnvironmentVariableIntValue("CREDENCE_MONKEY_ACTIONS"), 100, 1000);
        qInfo("%s, seed %d, %d actions", place.c_str(), seed, actions);
        const QRegularExpression notANumber("\\b(nan|undefined)\\b", QRegularExpression::CaseInsensitiveOption);
        const bool writesTheWords = ui.window.lessonEditor().isVisible();  // and may type "nan"
        Monkey monkey(ui, seed);
        for (int action = 0; action < actions; ++action) {
            monkey.act();
            const QString words = wordsOnScreen(ui);
            QVERIFY2(writesTheWords || !words.contains(notANumber), qPrintable(words));
        }
    }

private slots:
    void nothingBreaksAndUndoReturnsToTheStart() {
        inRounds(allLabs().size(), [](int seed) {
            const std::string only = qEnvironmentVariable("CREDENCE_MONKEY_LAB").toStdString();
            const Scene first = quick(newScene(only.empty() ? *allLabs()[seed % allLabs().size()] : findLab(only)));
            WindowDriver ui(first, {1100, 700});
            Document& document = ui.window.document();
            play(ui, seed, first.lab);
            ui.window.live().cancelLearning();
            while (document.history().canUndo()) {
                document.undo();
            }
            Scene last = document.scene();
            last.view.phase = first.view.phase;  // drifting is outside the history
            QVERIFY(last == first);
            ui.window.live().setPace(HUGE_VAL);
            ui.settle();
        });
    }

    void aDragEndsWhenAnotherStepEnters() {
        const ScratchHome home;
        WindowDriver ui(sceneOf("gp"));
        const Lesson lesson = findLesson("bayes-rule")->load();
        const auto question =
            std::ranges::find_if(lesson.steps, [](const LessonStep& step) { return step.ask && !step.isSlide; });
        const int index = static_cast<int>(question - lesson.steps.begin());
        QTest::mousePress(ui.find<QSlider>("length_scale"), Qt::LeftButton);
        ui.window.session().open(lesson, index);
        ui.settle();
        QVERIFY(ui.window.session().isAsking() && ui.scene().lab == question->scene.lab);
    }

    /// Lessons are read, presented and edited in turn.
    void nothingBreaksInALesson() {
        inRounds(9, [](int seed) {
            WindowDriver ui(sceneOf("coin"), {1100, 700});
            const std::string name = course()[static_cast<std::size_t>(4 * seed) % course().size()].name;
            // Controls may ask for the shown scene at any signal.
            connect(&ui.window.document(), &Document::labChanged, &ui.window,
                    [&] { QVERIFY(!ui.window.live().shownScene().lab.empty()); });
            ui.press(Qt::Key_F9);
            ui.window.session().openBuiltIn(name, 0);
            if (seed % 3 > 0) {
                QTest::keyClick(ui.window.windowHandle(), seed % 3 == 1 ? Qt::Key_F5 : Qt::Key_F8);
            }
            QCOMPARE(ui.window.lessonEditor().isVisible(), seed % 3 == 2);
            play(ui, seed, name);
        });
    }

    void everyControlHasANameAndTabReachesIt() {
        const ScratchHome home;
        for (const Lab* lab : allLabs()) {
            WindowDriver ui(quick(newScene(*lab)));
            ui.window.live().setPace(HUGE_VAL);
            for (const char* keys : {"Ctrl+T", "Ctrl+K"}) {
                ui.press(QKeySequence(keys));
            }
            QStringList unnamed;
            collectUnnamed(QAccessible::queryAccessibleInterface(&ui.window), unnamed);
            QCOMPARE(unnamed.join(", "), "");
            std::set<const QWidget*> reached;
            for (int press = 0; press < 250; ++press) {
                QTest::keyClick(ui.window.windowHandle(), Qt::Key_Tab);
                reached.insert(QApplication::focusWidget());
            }
            for (const QWidget* widget : ui.window.centralWidget()->findChildren<QWidget*>()) {
                const bool operable = widget->inherits("QSlider") || widget->inherits("QComboBox") ||
                                      widget->inherits("QCheckBox") || widget->inherits("QPushButton") ||
                                      widget->inherits("credence::PanelWidget");
                QVERIFY2(!operable || !widget->isVisible() || !widget->isEnabled() || reached.contains(widget),
                         qPrintable(lab->name.c_str() + (": " + widget->accessibleName() + widget->objectName())));
            }
        }
    }
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
