#include "ui/lesson/lesson_dialogs.h"

#include <QFileDialog>

#include "core/course/lesson_check.h"
#include "ui/document/background.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"
#include "ui/system/scene_store.h"

namespace credence {
namespace {

class CopyStepsDialog final : public CheckedDialog {
    Q_DECLARE_TR_FUNCTIONS(credence::CopyStepsDialog)

public:
    CopyStepsDialog(Application& app, QWidget* parent)
        : CheckedDialog(tr("Copy"), parent),
          app_(app),
          lessons_(named("source", new QComboBox(this))),
          steps_(named("source_steps", new QListWidget(this))) {
        setWindowTitle(tr("Copy Steps from a Lesson"));
        resize(620, 520);
        lessons_->setAccessibleName(tr("The lesson"));
        steps_->setAccessibleName(tr("Its steps"));
        QPushButton* file = named("source_file", new QPushButton(tr("From a file…"), this));
        QPushButton* all = named("tick_all", buttons_->addButton(tr("Tick all"), QDialogButtonBox::ResetRole));
        columnOf(this, {rowOf(nullptr, {{lessons_, 1}, file}, 8), {steps_, 1}, verdict_, buttons_}, 8,
                 {16, 16, 16, 16});
        connect(lessons_, &QComboBox::activated, this, [this] { showSource(source()); });
        connect(file, &QPushButton::clicked, this, &CopyStepsDialog::askForFile);
        connect(all, &QPushButton::clicked, this, [this] {
            for (int row = 0; row < steps_->count(); ++row) {
                steps_->item(row)->setCheckState(Qt::Checked);
            }
        });
        connect(steps_, &QListWidget::itemChanged, this, &CopyStepsDialog::showCount);
        connect(&reading_, &Background::failed, verdict_, &QLabel::setText);
        showSource("");
    }

    void accept() override {
        check([this] {
            app_.draft->copyFrom(source(), ticked());
            app_.setPaneOpen(Pane::Editor, true);
            QDialog::accept();
            return QString();
        });
    }

private:
    std::string source() const { return lessons_->currentData().toString().toStdString(); }

    std::vector<std::size_t> ticked() const {
        std::vector<std::size_t> rows;
        for (int row = 0; row < steps_->count(); ++row) {
            if (steps_->item(row)->checkState() == Qt::Checked) {
                rows.push_back(row);
            }
        }
        return rows;
    }

    void showCount() {
        check(
            [] { return tr("Ticked steps go after the selected step, with their maths, images and glossary terms."); });
        accept_->setEnabled(!ticked().empty());
    }

    void showSource(const std::string& name) {
        const StepSourceView view = app_.draft->sourceView(name);
        lessons_->clear();
        for (const MenuChoice& lesson : view.lessons) {
            lessons_->addItem(QString::fromStdString(lesson.label), QString::fromStdString(lesson.value));
        }
        lessons_->setCurrentIndex(lessons_->findData(QString::fromStdString(view.chosen)));
        steps_->clear();
        for (const std::string& step : view.steps) {
            (new QListWidgetItem(QString::fromStdString(step), steps_))->setCheckState(Qt::Unchecked);
        }
        showCount();
    }

    void askForFile() {
        auto* dialog =
            oneOff<QFileDialog>(this, tr("A Lesson to Copy From"), QString(), tr("Credence lesson (*.credence)"));
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
            reading_.run([this, path]() -> Background::Finish {
                return [this, lesson = loadLesson(path.toStdString())] {
                    app_.draft->offerFileSource(lesson);
                    showSource(LessonDraft::fileSource);
                };
            });
        });
        dialog->open();
    }

    Application& app_;
    QComboBox* lessons_;
    QListWidget* steps_;
    Background reading_;
};

}  // namespace

void askToCopySteps(Application& app, QWidget& window) {
    oneOff<CopyStepsDialog>(app, &window)->open();
}

void showOverview(Application& app, QWidget& window) {
    QDialog* dialog = named("overview", oneOff<QDialog>(&window));
    dialog->setWindowTitle(QDialog::tr("Overview of the Steps"));
    QListWidget* list = named("cards", new QListWidget(dialog));
    list->setAccessibleName(QDialog::tr("Steps"));
    list->setFont(typeface(app.lesson.isPresenting() ? 20 : 15));
    list->setWordWrap(true);
    for (const StepCard& card : app.overview()) {
        list->addItem(QString::fromStdString(fmt::format("{}.  {}  ({})", card.number, card.summary, card.kind)));
    }
    list->setCurrentRow(app.lesson.index());
    const auto open = [dialog, &app](const QModelIndex& row) {
        if (dialog->isVisible()) {
            dialog->close();
            app.lesson.goTo(row.row());
        }
    };
    QObject::connect(list, &QListWidget::clicked, dialog, open);
    QObject::connect(list, &QListWidget::activated, dialog, open);
    columnOf(dialog, {list}, 0, {12, 12, 12, 12});
    dialog->resize(QSize(900, 700).boundedTo(window.size() * 0.9));
    dialog->open();
}

void showCheck(const Lesson& lesson, QWidget& window) {
    auto* dialog = oneOff<QDialog>(&window);
    dialog->setWindowTitle(QDialog::tr("Check of the Lesson"));
    QPlainTextEdit* text = named("check", new QPlainTextEdit(QDialog::tr("Fitting every step…"), dialog));
    text->setAccessibleName(QDialog::tr("What is broken"));
    text->setReadOnly(true);
    columnOf(dialog, {text}, 0, {12, 12, 12, 12});
    auto* work = new Background;
    work->setParent(dialog);
    QObject::connect(work, &Background::failed, text, &QPlainTextEdit::setPlainText);
    work->run([text, lesson]() -> Background::Finish {
        Lesson whole = lesson;
        const std::vector<AssetFault> unset = completeMaths(whole);
        return [text, lines = checkOf(whole, unset)] {
            text->setPlainText(QString::fromStdString(joined(lines, "\n\n")));
        };
    });
    dialog->resize(640, 360);
    dialog->show();
}

}  // namespace credence
